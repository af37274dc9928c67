"""What the benchmarks of a running hall share: the servers, two references, and a crowd that is cheap to run."""
