"""Runs an agent online. The project's packages share this, and none of it is public.

`cli` is the `tablehall bot` command, and `settings` its file. `runner` follows a client's tables, and `seat` plays one
of them with a `table_behaviour`. `matchmaker` gets games by a `match_policy`, and through the `challenger`. `archive`
saves them, and `thinking` shares the processor between opponents.

A `seat_agent` is called in an `agent_thread`, for as long as `patience` allows. An author's own class lives in an
`agent_process`, which runs `agent_worker`.
"""
