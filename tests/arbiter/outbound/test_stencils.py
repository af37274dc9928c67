"""The fast path writes what the plain one does."""

from xml.etree.ElementTree import canonicalize

from hypothesis import given, settings
from hypothesis import strategies as st

from arbiter.outbound.message_types import BareUpdate, ChatUpdate, UpdateInResult
from arbiter.outbound.stencils import Stencils, write_plainly
from components.runtime.xmpp.stanza import Stanza
from tablehall import State

TEXTS = st.text("ab%s<&'\"\x00 é♞", max_size=6)
MOMENTS = st.tuples(
    st.sampled_from(["k3x9pq7", "p4wz8c3"]),
    st.integers(0, 10**12),
    st.sampled_from(["waiting", "playing", "finished"]),
    st.lists(st.integers(0, 2), max_size=2).map(tuple),
    st.dictionaries(TEXTS, TEXTS | st.integers() | st.none(), max_size=3),
    st.lists(st.tuples(st.sampled_from([None, 0, 1]), TEXTS), min_size=1, max_size=3),
)


@settings(derandomize=True)
@given(st.lists(MOMENTS, max_size=5))
def test_updates_are_as_if_written_plainly_whichever_tables_seats_and_devices_follow_each_other(moments):
    stencils = Stencils("arbiter.test")
    for table, seq, status, turn, view, readers in moments:
        for seat, resource in readers:
            state = State(table, f"{table}@arbiter.test", f"{table}@rooms.test", "chess", seq, status, seat, turn, view)
            to = f"ana@example.net/{resource}"
            iq = Stanza("iq", "set", f"{seq}{resource}", to, state.jid, None)
            for update in BareUpdate(to, state), UpdateInResult(to, iq, state):
                assert canonicalize(stencils.write(update)) == canonicalize(write_plainly(update))
            chat = ChatUpdate(to, f"{status}@arbiter.test", state, None, None), f"id{resource}", "\n".join(view)
            assert canonicalize(stencils.write(*chat)) == canonicalize(write_plainly(*chat))


def test_another_arbiters_table_is_written_with_the_address_that_it_has_now():
    stencils = Stencils("arbiter.test")
    for owner in "shard1.test", "shard2.test":
        state = State("k3x9pq7", f"k3x9pq7@{owner}", "k3x9pq7@rooms.test", "chess", 1, "playing", 0, (0,), {})
        chat = ChatUpdate("ana@example.net/phone", "play@arbiter.test", state, None, None), "id", "Your move."
        assert stencils.write(*chat) == write_plainly(*chat)
