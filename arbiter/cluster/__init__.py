"""How arbiters share one hall. The database says who owns what; notes between them only save time.

A hall with no shards is the smallest case: its one arbiter holds a lease and owns its tables in the same way.
"""
