"""The built-in hosts: each module has one `host`."""
