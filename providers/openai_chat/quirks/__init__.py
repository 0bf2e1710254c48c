"""Surprising ways in which OpenAI, or a host that imitates it, writes a reply.

Each docstring says what the quirk does, what the scripted reply must hold, and who does it.
"""

from blockproof.providers.openai_chat.quirks import calls, content, usage

QUIRKS = content.QUIRKS | calls.QUIRKS | usage.QUIRKS
