"""The arena: agents play any installed game against each other, with no network, the same way every time.

`plan` turns a request into sittings, each a run of deals played by fresh agents. `sitting` plays one at a `table`,
`scoreboard` adds them up, and `report` writes the result. Any of the `workers` may play any sitting.

A table asks a `player` for each action. Tablehall's own agents play in the arena's process. For every other entrant the
`roster` starts a `process` and talks to it in JSON lines. It is the entrant's own program, or `host` for Python.
"""
