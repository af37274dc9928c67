"""The arena: agents play any installed game against each other, with no network, the same way every time.

Start at `command.py`. `plan.py` divides the request into sittings, each a run of deals played by fresh agents.
`workers.py` hands the sittings out, and `table.py` plays their games. `scoreboard.py` adds up the results, and
`report.py` writes them.

Tablehall's own agents play in the arena's process. Every other entrant gets a process of its own from `roster.py`, and
is sent JSON lines. That process runs the entrant's own program, or `python_entrant.py` for an agent in Python.
"""
