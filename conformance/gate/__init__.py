"""The pytest plugin, and the baseline that gates a release."""
