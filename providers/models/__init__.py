"""The model tables: one TOML file for each vendor."""
