"""Converse replies to canonical events, and back."""
