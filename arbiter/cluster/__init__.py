"""How arbiters share one hall. The database says who owns what; notes between them only save time.

A hall with no shards is the smallest case: its one arbiter holds a lease, owns its tables and runs failover in the same
way. Only this package and the wiring know how many shards there are.
"""
