"""All that the arbiter receives: stanzas and notes become calls."""
