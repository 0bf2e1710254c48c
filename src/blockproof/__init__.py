"""Conformance suite and reference harness for LLM clients."""
