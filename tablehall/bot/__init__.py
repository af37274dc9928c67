"""Runs an agent online. The project's packages share this, and none of it is public.

`runner` follows a client's tables, and `seat` plays one of them with a `table_behaviour`. `matchmaker` gets games by a
`match_policy`, `thinking` shares the processor between opponents, and `cli` is the `tablehall bot` command.
"""
