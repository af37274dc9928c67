"""The evidence on an account, as lines for chat."""

from collections.abc import Iterator

from tablehall import Json, Text


def lines(evidence: Json) -> Iterator[str]:
    marked = [section["title"] for section in evidence["sections"] if section["marked"]]
    if marked:
        yield Text("Fair play of {name}. Worth a look: {kinds}.", name=evidence["jid"], kinds=Text.listed(marked))
    else:
        yield Text("Fair play of {name}. Nothing is marked.", name=evidence["jid"])
    if evidence["bot"]:
        yield Text("This account is a declared bot, which may use an engine.")
    for section in evidence["sections"]:
        yield Text.joined("", ("\n", section["title"]))
        for finding in section["findings"]:
            yield Text("Marked: {note}", note=finding["note"]) if finding["marked"] else finding["note"]
        yield from map(_row, section.get("rows", ()))
        yield from (_game(game) for game in section.get("games", ()) if game["accuracy"] is not None)
    yield Text.joined("", ("\n", evidence["caution"]))
    yield evidence["blind_spots"]


def _row(row: Json) -> Text:
    return Text.plural(
        "{who}, {count} game: {figures}",
        "{who}, {count} games: {figures}",
        row["games"],
        who=row["title"],
        figures=_figures(row),
    )


def _game(game: Json) -> Text:
    return Text(
        "Game {number} at table {id}: {figures}", number=game["number"], id=game["table"], figures=_figures(game)
    )


def _figures(of: Json) -> Text:
    accuracy = Text("{percent:.0f}% accuracy", percent=of["accuracy"])
    # Translators: the share of a player's moves that were the engine's first choice.
    agreement = None if of["agreement"] is None else Text("{percent:.0f}% agreement", percent=of["agreement"])
    return Text.joined(", ", (accuracy, agreement))
