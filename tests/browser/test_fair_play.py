"""An administrator reads the evidence on an account, and gives its victim their rating back."""

import pytest

from components.runtime.config import own_file
from components.runtime.config.settings import load
from tests.browser.visitor import PLAY
from tests.lab.prosody import PASSWORD

OPENING = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7"


@pytest.mark.slow
async def test_the_evidence_is_shown_and_a_refund_is_previewed_and_given(visit, member, folder):
    in_chat, eve, ana = [await member(name) for name in ("root", "eve", "ana")]
    own_file.add_admin(load(folder.settings), in_chat.bare)
    await eve.commands(f"challenge {ana.bare} chess 5+3 rated white", PLAY)
    await ana.commands("accept", PLAY)
    seq = -1
    for number, move in enumerate(OPENING.split()):
        mover = (eve, ana)[number % 2]
        state = await mover.sees(lambda state, seq=seq: state.my_turn and state.seq > seq)
        await mover.acts(move, state)
        seq = state.seq
    await ana.commands("resign", PLAY)

    await (root := await visit()).opens()
    await root.signs_in(in_chat.bare, PASSWORD)
    await root.opens("/admin?tab=fair-play")
    await root.types("Nick or address", "nobody@localhost")
    await root.sees("has never seen nobody@localhost")
    await root.types("Nick or address", eve.bare)
    await root.sees("This is evidence, and no verdict")
    await root.sees("Stockfish at full strength")
    await root.finds_it_usable("admin-fair-play")
    await root.presses("Give rating back…")
    await root.sees("would be given back")
    await root.finds_it_usable("admin-refund")
    await root.presses("Give it back")
    await root.sees("has been given back")
    await ana.hears("given back the rating")
    assert [one["rating"] for one in (await ana.commands("rating", PLAY)).data["ratings"]] == [1500]
