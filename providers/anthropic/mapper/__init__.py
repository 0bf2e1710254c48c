"""Anthropic replies to canonical events, and back."""
