"""Ids are short, and no two tables get the same."""

import math
import re

from arbiter.table import ids


def test_numbered_ids_do_not_repeat():
    made = {ids.numbered_id(serial) for serial in range(20_000)}
    assert len(made) == 20_000
    assert all(re.fullmatch("[a-z2-9]{6}[2-9]", id) for id in made)
    assert math.gcd(ids._STRIDE, ids._SHORT_IDS) == 1


async def test_the_count_of_tables_goes_on_after_a_crash(hall):
    ana, _ = await hall.pair()
    await hall.crash()
    cat, _ = await hall.pair(names=("cat", "dan"))
    assert cat.state.table != ana.state.table
    assert hall.hall.journal.failures == 0
