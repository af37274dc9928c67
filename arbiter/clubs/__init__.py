"""Clubs: who belongs to which, their rooms, and what their members are told. They live in the lobby's arbiter."""
