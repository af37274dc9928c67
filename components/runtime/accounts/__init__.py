"""Members' own accounts on the Prosody that `up` runs: its store, names, passwords, and the links that lead to them."""
