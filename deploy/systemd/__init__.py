"""`up` as a service of systemd: the unit that it writes for itself, and how it reports that it is ready."""
