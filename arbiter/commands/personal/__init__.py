"""Commands about the caller: their status, settings and data, and keeping others away."""
