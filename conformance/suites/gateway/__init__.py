"""Judges a gateway: it stands between the reference client and the fake provider."""
