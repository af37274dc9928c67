"""The arbiter's rows in the database, the journal that commits them, and hall time, which is stored with them."""
