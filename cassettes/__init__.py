"""Reading, writing, scrubbing and matching cassettes."""
