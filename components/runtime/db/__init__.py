"""The database: its schema, connections to it, and the queries that several components share."""
