"""`tablehall game check`: plays a game at random, and checks all that the hall relies on in it."""
