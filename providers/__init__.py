"""One package per dialect, and what they share."""
