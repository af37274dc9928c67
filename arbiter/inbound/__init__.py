"""All that the arbiter receives. Stanzas and notes become calls, which the `dispatcher` runs and answers."""
