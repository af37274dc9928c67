"""Seats an agent at a dealer of the Annual Computer Poker Competition, by version 2.0 of its protocol."""

import socket
from collections.abc import Iterator
from typing import BinaryIO

from games.poker.limit.matchstate import BIG_BLIND, read_state
from tablehall import Agent, Failure, Json

_CONNECT_SECONDS = 10
_LONGEST_LINE = 4096
_LETTERS = {"bet": "r", "raise": "r", "check": "c", "call": "c", "fold": "f"}


def play_at(agent: Agent, host: str, port: int) -> tuple[int, float]:
    """Plays until the dealer hangs up, and returns the number of hands played and the big blinds won."""
    try:
        connection = socket.create_connection((host, port), _CONNECT_SECONDS)
    except (OSError, UnicodeError) as error:
        raise Failure(
            f"no dealer answers at {host}:{port} ({error}). Start it, and give a port that it prints."
        ) from error
    hands, chips = 0, 0.0
    try:
        with connection, connection.makefile("rb") as incoming:
            connection.settimeout(None)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.sendall(b"VERSION:2.0.0\r\n")
            for state in _states(incoming):
                agent.observe(view := read_state(state))
                if view["legal"]:
                    connection.sendall(f"{state}:{_answer(agent, view)}\r\n".encode())
                elif view["awards"]:
                    hands, chips = hands + 1, chips + view["winnings"][view["seat"]] - sum(view["winnings"]) / 2
    except OSError as error:
        raise Failure(f"the connection to the dealer broke after {hands:,} hands ({error}).") from error
    return hands, chips / BIG_BLIND


def _states(incoming: BinaryIO) -> Iterator[str]:
    """Yields the dealer's lines, without its comments."""
    while line := incoming.readline(_LONGEST_LINE):
        if line.startswith((b"#", b";")):
            while line and not line.endswith(b"\n"):
                line = incoming.readline(_LONGEST_LINE)
        elif state := line.decode(errors="replace").strip():
            yield state


def _answer(agent: Agent, view: Json) -> str:
    verb = (action := agent.act(view)).partition(" ")[0]
    if verb not in view["legal"]:
        raise Failure(f'the agent chose "{action}", where it may only {" or ".join(view["legal"])}.')
    return "c" if verb == "fold" and not view["to_call"] else _LETTERS[verb]  # A dealer allows no fold of a free check.
