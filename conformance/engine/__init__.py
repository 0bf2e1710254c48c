"""Runs a case against an adapter, and says how it went."""
