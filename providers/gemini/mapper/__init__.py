"""Gemini replies to canonical events, and back."""
