"""The kit's own snippets, under the headings by which they are listed."""

from tablehall._kit.snippets import (
    agent_play,
    assertions,
    clubs,
    commands,
    connection,
    pacing,
    places,
    poker,
    rooms,
    seating,
    silence,
    table,
    tournaments,
)

GROUPS = {
    "Logging in": connection,
    "Rooms and talk": rooms,
    "Other bots, and time": pacing,
    "At a table": table,
    "Poker, and chips": poker,
    "Finding a game": seating,
    "Playing with an agent": agent_play,
    "Clubs": clubs,
    "Tournaments": tournaments,
    "Other commands": commands,
    "Expecting": assertions,
    "Expecting a place": places,
    "Expecting silence": silence,
}
