"""The client contract, cases, checks, fake provider, suites and commands."""
