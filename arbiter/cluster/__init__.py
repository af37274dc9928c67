"""How arbiters share one hall. The database decides who owns what, and a lost note never changes that.

A hall with no shards is the smallest case: its one arbiter holds a lease, owns its tables and runs failover in the same
way. Only this package, `wiring` and `service` know how many shards there are.
"""
