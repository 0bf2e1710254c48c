"""Drives a client through recorded traffic, so that what one library recorded tests another."""
