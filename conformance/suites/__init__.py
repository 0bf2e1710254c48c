"""The pytest suites. Subclass one in a test module, with a name that starts with `Test`."""
