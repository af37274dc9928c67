"""All that the arbiter receives. Stanzas and notes become calls, which the `dispatcher` has done and answers."""
