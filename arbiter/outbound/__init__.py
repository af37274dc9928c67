"""All that the arbiter sends. `player_routes` chooses a message's way, and the `outbox` renders it for its reader."""
