"""The names that people go by: guests' own, members', and the rules that keep one from passing for another."""
