"""The longest and oddest values that a player can send fail no commit, on either database."""

import random

import pytest

from components.runtime.xmpp.sizes import MOST_ADDRESS_BYTES
from tests.arbiter.card_room import audit, play_hand
from tests.arbiter.stage import ADMIN, FOOLS_MATE, play, staged


def longest_account(seed):
    """An account of the most bytes that the hall takes, in characters that PostgreSQL cannot compress."""
    domain = "@\U00020000.example"
    return random.Random(seed).randbytes(MOST_ADDRESS_BYTES).hex()[: MOST_ADDRESS_BYTES - len(domain.encode())] + domain


async def test_the_longest_accounts_play_and_are_rated_blocked_and_banned(database_url):
    async with staged(database_url) as hall:
        accounts = longest_account(1), longest_account(2)
        white, black = await hall.pair("chess 5+3 white rated", accounts)
        await play(white, black, FOOLS_MATE)
        await play_hand(await hall.pair("poker", accounts))
        for words in ("stand", f"block {black.bare}", "seek chess 3 days"):
            await white.commands(words)
        await (await hall.person(ADMIN)).commands(f"ban {black.bare}")
        assert {"ratings", "results", "transfers", "sanctions"} <= await hall.naming(black.bare[:20])
        assert (hall.hall.journal.failures, await audit(hall)) == (0, [])


@pytest.mark.parametrize("odd", ["\\u0000", "\\ud800", "\\x00 %00 %s", "🂡\U0010fffd"], ids=ascii)
async def test_words_that_look_like_escapes_stay_words(database_url, odd):
    async with staged(database_url) as hall:
        ana, ben = [await hall.person(name, device="\\u0000\\ud800") for name in ("ana\\u0000", "ben\\ud800")]
        await ana.commands(f"challenge {ben.bare} chess 3 days white")
        await ben.commands("accept")
        for words in (odd, f"say {odd}", f"seek chess {odd}", f"open poker {odd}", "e4"):
            await ana.says(words, id=f"{odd}{words[:3]}")
        assert hall.hall.journal.failures == 0
        await hall.crash()
        assert "1... e5" in await ben.says("e5")
