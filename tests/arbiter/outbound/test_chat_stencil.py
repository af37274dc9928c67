"""The fast path for an update in chat writes what the plain one does."""

from hypothesis import given, settings
from hypothesis import strategies as st

from arbiter.outbound.chat_stencil import write, write_plainly
from arbiter.outbound.message_types import ChatUpdate
from tablehall import State

TEXTS = st.sampled_from(["ana", "k3x9pq7"]) | st.text("ab%<&'\"\x00\n é♞", max_size=4)
STATES = st.builds(
    State,
    *[TEXTS] * 4,
    st.integers(0, 10**12),
    st.sampled_from(["waiting", "playing", "finished"]),
    st.sampled_from([0, 1, None]),
    st.lists(st.integers(0, 2), max_size=2).map(tuple),
    st.dictionaries(TEXTS, TEXTS | st.integers(), max_size=2),
)


@settings(derandomize=True, max_examples=60)
@given(TEXTS, TEXTS, TEXTS, TEXTS | st.none(), STATES)
def test_an_update_is_as_if_written_plainly_whatever_needs_escaping(to, sender, id, body, state):
    update = ChatUpdate(to, sender, state, body, None)
    assert write(update, id, body, state) == write_plainly(update, id, body, state)
