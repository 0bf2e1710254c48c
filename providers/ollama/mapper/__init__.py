"""Ollama replies to canonical events, and back."""
