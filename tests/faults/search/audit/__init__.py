"""Holds what the hall has stored against what the witness saw. Each part yields a sentence for each broken promise."""

from tests.faults.search.audit.actions import doubled_actions, lost_actions, positions
from tests.faults.search.audit.cards import cards_in_states, cards_in_text
from tests.faults.search.audit.chips import stacks, wallets
from tests.faults.search.audit.clocks import outages, turns
from tests.faults.search.audit.results import results, tournaments

PARTS = (
    *(lost_actions, doubled_actions, positions, results, tournaments),
    *(wallets, stacks, cards_in_states, cards_in_text, outages, turns),
)


def audit(witness, stored):
    return [f"{part.__name__}: {sentence}" for part in PARTS for sentence in part(witness, stored)]
