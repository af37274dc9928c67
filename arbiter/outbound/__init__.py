"""All that the arbiter sends."""
