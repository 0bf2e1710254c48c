"""Surprising ways in which Gemini, or a host that imitates it, writes a reply."""

from blockproof.reference.quirks import Quirk

QUIRKS: dict[str, Quirk] = {}
