"""Responses replies to canonical events, and back."""
