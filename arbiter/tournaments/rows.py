"""Tournaments as rows. Each write is a copy, because the tournament goes on while it waits for the commit."""

import copy
from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from arbiter.store.journal import Row, Write
from arbiter.store.terms import StoredTerms
from arbiter.table.player_contact import Contact
from arbiter.table.terms import Terms
from arbiter.tournaments.model import UNTOLD_FROM, Entrant, Pairing, Standing, Tournament
from arbiter.tournaments.plan import Plan
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import barred_entrants, entrants, pairings, tournaments

_plan = TypeAdapter(Plan)
_terms: TypeAdapter[Terms] = TypeAdapter(StoredTerms)
_contact = TypeAdapter(Contact)

# The columns that have the name and the value of an attribute.
_OF_TOURNAMENT = (
    *("status", "paused", "cancelled", "round", "rounds"),
    *("started_at", "ended_at", "due_time", "due_at", "series"),
)
_OF_ENTRANT = "rating", "bot", "joined_at", "seed", "first_round", "status"
_OF_STANDING = "rank", "points", "tiebreaks", "prize", "facts"
_OF_PAIRING = "round", "board", "leg", "first", "second", "result", "draw_odds", "corrected", "facts"

_ENTRANT = entrants.c.tournament == bindparam("of"), entrants.c.number == bindparam("entrant")
_PAIRING = (
    pairings.c.tournament == bindparam("of"),
    *(pairings.c[part] == bindparam(f"at_{part}") for part in ("round", "board", "leg")),
)
_add_tournaments = Prepared(insert(tournaments))
_change_tournaments = Prepared(update(tournaments).where(tournaments.c.id == bindparam("tournament")))
_change_states = Prepared(update(tournaments).where(tournaments.c.id == bindparam("tournament")))
_add_entrants = Prepared(insert(entrants))
_change_entrants = Prepared(update(entrants).where(*_ENTRANT))
_change_contacts = Prepared(update(entrants).where(*_ENTRANT))
_change_standings = Prepared(update(entrants).where(*_ENTRANT))
_remove_entrants = Prepared(delete(entrants).where(*_ENTRANT))
_clear_contacts = Prepared(update(entrants).where(entrants.c.tournament == bindparam("of")))
_BARS = delete(barred_entrants).where(barred_entrants.c.tournament == bindparam("of"))
_add_bars = Prepared(insert(barred_entrants))
_lift_bars = Prepared(_BARS.where(barred_entrants.c.jid == bindparam("player")))
_clear_bars = Prepared(_BARS)
_add_pairings = Prepared(insert(pairings))
_change_tables = Prepared(update(pairings).where(*_PAIRING))
_change_facts = Prepared(update(pairings).where(*_PAIRING))
_change_results = Prepared(update(pairings).where(*_PAIRING))
_remove_pairings = Prepared(delete(pairings).where(*_PAIRING))


def new_tournament(tournament: Tournament) -> Write:
    fixed = {"id": tournament.id, "organiser": tournament.organiser, "made_at": tournament.made_at}
    return _add_tournaments, fixed | _tournament_row(tournament)


def changed_tournament(tournament: Tournament) -> Write:
    return _change_tournaments, {"tournament": tournament.id, **_tournament_row(tournament)}


def changed_state(tournament: Tournament) -> Write:
    return _change_states, {"tournament": tournament.id, **_copied(tournament, ("state",))}


def new_entrant(id: str, entrant: Entrant) -> Write:
    fixed = {"tournament": id, "number": entrant.number, "jid": entrant.jid}
    contact = {"contact": _contact.dump_python(entrant.contact)}
    return _add_entrants, fixed | contact | _copied(entrant, _OF_ENTRANT) | _copied(entrant.standing, _OF_STANDING)


def changed_entrant(id: str, entrant: Entrant) -> Write:
    return _change_entrants, {"of": id, "entrant": entrant.number, **_copied(entrant, _OF_ENTRANT)}


def changed_contact(id: str, entrant: Entrant) -> Write:
    return _change_contacts, {"of": id, "entrant": entrant.number, "contact": _contact.dump_python(entrant.contact)}


def changed_standing(id: str, entrant: Entrant) -> Write:
    """A standing is replaced and never changed, so it need not be copied. One result can move thousands."""
    standing = {name: getattr(entrant.standing, name) for name in _OF_STANDING}
    return _change_standings, {"of": id, "entrant": entrant.number, **standing}


def dropped_entrant(id: str, entrant: Entrant) -> Write:
    return _remove_entrants, {"of": id, "entrant": entrant.number}


def cleared_contacts(id: str) -> Write:
    return _clear_contacts, {"of": id, "contact": None}


def new_bar(id: str, player: str) -> Write:
    return _add_bars, {"tournament": id, "jid": player}


def lifted_bar(id: str, player: str) -> Write:
    return _lift_bars, {"of": id, "player": player}


def cleared_bars(id: str) -> Write:
    return _clear_bars, {"of": id}


def new_pairing(id: str, pairing: Pairing) -> Write:
    return _add_pairings, {"tournament": id, "table_id": pairing.table, **_copied(pairing, _OF_PAIRING)}


def changed_table(id: str, pairing: Pairing) -> Write:
    return _change_tables, _key(id, pairing) | {"table_id": pairing.table}


def changed_facts(id: str, pairing: Pairing) -> Write:
    return _change_facts, _key(id, pairing) | _copied(pairing, ("facts",))


def changed_result(id: str, pairing: Pairing) -> Write:
    return _change_results, _key(id, pairing) | _copied(pairing, ("result", "corrected"))


def dropped_pairing(id: str, pairing: Pairing) -> Write:
    return _remove_pairings, _key(id, pairing)


def read(connection: Connection, wanted: ColumnElement[bool], via: str) -> list[Tournament]:
    """The wanted tournaments, the oldest first. An entrant whose device is not stored is written to from `via`."""
    found = {}
    for row in connection.execute(select(tournaments).where(wanted).order_by(tournaments.c.made_at)).mappings():
        plan, terms = (
            replace(_plan.validate_python(row["plan"]), name=row["name"]),
            _terms.validate_python(row["terms"]),
        )
        kept = {name: row[name] for name in (*_OF_TOURNAMENT, "id", "organiser", "made_at", "state")}
        found[row["id"]] = Tournament(plan=plan, terms=terms, **kept)
    theirs = select(entrants).where(entrants.c.tournament.in_(found)).order_by(entrants.c.number)
    for row in connection.execute(theirs).mappings():
        contact = _contact.validate_python(row["contact"]) if row["contact"] else Contact(row["jid"], via)
        standing = Standing(**{name: row[name] for name in _OF_STANDING})
        kept = {name: row[name] for name in (*_OF_ENTRANT, "number", "jid")}
        found[row["tournament"]].entrants[row["number"]] = Entrant(contact=contact, standing=standing, **kept)
    for id, jid in connection.execute(select(barred_entrants).where(barred_entrants.c.tournament.in_(found))):
        found[id].barred.add(jid)
    games = select(pairings).where(pairings.c.tournament.in_(found)).order_by(*pairings.primary_key)
    for row in connection.execute(games).mappings():
        pairing = Pairing(table=row["table_id"], **{name: row[name] for name in _OF_PAIRING})
        found[row["tournament"]].pairings.append(pairing)
        if pairing.no_shows:
            found[row["tournament"]].with_no_shows.append(pairing)
    return list(found.values())


def untold(connection: Connection) -> list[str]:
    """The ids of the finished tournaments of whose end some entrants have yet to be told."""
    is_untold = tournaments.c.state[UNTOLD_FROM].as_integer().is_not(None)
    return list(connection.scalars(select(tournaments.c.id).where(is_untold)))


def _tournament_row(tournament: Tournament) -> Row:
    plan, terms = tournament.plan, tournament.terms
    return {
        **_copied(tournament, (*_OF_TOURNAMENT, "state")),
        **_copied(plan, ("name", "format", "club", "starts_at")),
        **_copied(terms, ("game", "private")),
        "title": str(tournament.title),
        "plan": _plan.dump_python(plan, mode="json", exclude={"name"}),
        "terms": _terms.dump_python(terms, mode="json"),
    }


def _key(id: str, pairing: Pairing) -> Row:
    return {"of": id, "at_round": pairing.round, "at_board": pairing.board, "at_leg": pairing.leg}


def _copied(value: object, names: tuple[str, ...]) -> Row:
    parts = {name: getattr(value, name) for name in names}
    return {name: copy.deepcopy(part) if isinstance(part, dict) else part for name, part in parts.items()}
