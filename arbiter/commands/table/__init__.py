"""Commands at a table."""
