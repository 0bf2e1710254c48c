"""Thought signatures, which sit on parts of any kind.

In blocks, the signature of a thought part is that `ThinkingBlock`'s own. Any other is *bare*: a
`ThinkingBlock` with no text, directly before the block of its part.
"""

from collections.abc import Iterable

from blockproof.providers.shared.media import to_base64
from blockproof.providers.shared.shapes import decode_base64
from blockproof.reference.client import Wire

_SKIP_WORDS = ("skip_thought_signature_validator", "context_engineering_is_the_way_to_go")
PLACEHOLDER = to_base64(_SKIP_WORDS[0].encode())
"""What the vendor takes on a call that no Gemini model made."""
# An SDK that holds signatures as bytes either encodes the words or takes them for base64.
_PLACEHOLDERS = {data for word in _SKIP_WORDS for data in (word.encode(), decode_base64(word))}


def read_signature(text: str | None) -> str:
    """In standard padded base64, and empty for a placeholder. What is not base64 stays as it is."""
    data = decode_base64(text) if text else b""
    if not data:
        return text or ""
    return "" if data in _PLACEHOLDERS else to_base64(data)


def as_base64(signature: str) -> str:
    """A scripted signature in a form that SDKs can decode."""
    return to_base64(decode_base64(signature) or signature.encode())


def join_signatures(parts: Iterable[Wire]) -> list[Wire]:
    """Put each bare signature on the part after it, or else on a part with empty text."""
    joined: list[Wire] = []
    waiting = False
    for part in parts:
        bare = len(part) == 1 and "thoughtSignature" in part
        if waiting and not bare and "thought" not in part:
            joined[-1] = part | {"thoughtSignature": joined[-1]["thoughtSignature"]}
        else:
            joined.append({"text": ""} | part if bare else part)
        waiting = bare
    return joined
