"""Backups: of a database alone, and of the whole folder in which `up` keeps a hall."""
