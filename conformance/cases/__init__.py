"""The type of a case, and the catalogue of cases."""
