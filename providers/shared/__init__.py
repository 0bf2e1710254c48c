"""What several dialects have in common, written once."""
