"""What the benchmarks of a running hall share: its servers, light clients, and two baselines to compare it with."""
