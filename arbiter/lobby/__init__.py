"""The lobby: who is online, who wants a game, who is banned, and giving people seats."""
