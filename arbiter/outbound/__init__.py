"""All that the arbiter sends. The `router` chooses a message's way, and the `outbox` renders it for its recipient."""
