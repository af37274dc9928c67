"""Runs an agent online. This package is shared inside the project, and is not public.

`cli.py` is the `tablehall bot` command, for which `parts.py` builds a bot from its settings. `runner.py` follows a
client's tables, and gives each to a `SeatPlayer` from `seat.py`. `matchmaker.py` finds and accepts games.

`seat_agent.py` calls a seat's agent in a thread, with the time limit from `patience.py`. An author's own class runs in
another process: `agent_process.py` is the bot's side of that, and `agent_worker.py` is the other.
"""
