"""What the benchmarks share: a hall's servers, light clients, baselines to compare with, and games to play."""
