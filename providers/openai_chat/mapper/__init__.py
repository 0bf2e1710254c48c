"""OpenAI Chat replies to canonical events, and back."""
