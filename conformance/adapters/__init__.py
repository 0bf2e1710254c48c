"""Adapters for the reference client and for real libraries, and helpers for your own."""
