"""Snapshots of a client's requests."""
