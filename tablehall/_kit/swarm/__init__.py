"""Runs a script with many bots: the `coordinator` directs `worker` processes, and fills in the `report`."""
