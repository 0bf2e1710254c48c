"""The provider-neutral core: blocks, encoders, events, codecs, dialects and rules."""
