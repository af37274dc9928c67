"""The arbiter's rows, and the journal that commits them."""
