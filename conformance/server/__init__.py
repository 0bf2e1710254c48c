"""The servers on loopback: HTTP itself, and the fake provider on top of it."""
