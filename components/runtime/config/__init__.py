"""The settings, read from a file and from the environment."""
