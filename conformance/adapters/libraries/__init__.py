"""The adapters for public libraries."""
