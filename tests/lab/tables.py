"""The exchanges that many conversations share: starting a game, and taking a turn."""

from tests.lab.person import PLAY

SCHOLARS_MATE = ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]


async def start(challenger, opponent, game):
    """Starts a game by chat, and returns the challenger's first state."""
    opponent.says("help")
    await opponent.hears("challenge")
    challenger.says(f"challenge {opponent.bare} {game}")
    await opponent.hears(challenger.name, "accept")
    opponent.says("accept")
    await opponent.sees(status="playing")
    return await challenger.sees(status="playing")


async def start_encrypted(challenger, opponent, game):
    """As `start`, with an opponent who encrypts, and so is sent words but no states."""
    opponent.says("help")
    await opponent.hears("challenge")
    await challenger.commands(f"challenge {opponent.bare} {game}")
    await opponent.hears(challenger.name, "accept")
    opponent.says("accept")
    return await challenger.sees(status="playing")


async def types(player, words, *others, to=PLAY):
    """Types words that change the table, and waits until everyone has the update."""
    seq = player.state.seq
    player.says(words, to)
    for person in (player, *others):
        await person.sees(lambda state: state.seq > seq)


async def next_turn(players, *spectators):
    """The player to act, once everyone has the same state."""
    state = await players[0].sees(lambda state: state.status == "playing" and state.turn)
    for person in (*players, *spectators):
        await person.sees(seq=state.seq)
    return next(player for player in players if player.state.my_turn)


def passive(state):
    return "check" if "check" in state.view["legal"] else "call"


def ply(state):
    _, side, *_, number = state.view["fen"].split()
    return 2 * (int(number) - 1) + (side == "b")
