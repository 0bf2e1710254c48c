"""An adapter in another process, and the lines that pass to and from it."""
