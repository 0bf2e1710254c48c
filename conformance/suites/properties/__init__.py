"""Searches generated cases for one that fails, and prints it as code."""
