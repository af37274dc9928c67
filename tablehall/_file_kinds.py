"""Recognises the files that people bring to a command by mistake, so as to say what each is and what to do."""

import io
import re

from tablehall._files import decoded

_COPY = "Copy the games out of it into a plain text file whose name ends in .pgn, or .phhs for poker."
_UNPACK = "Unpack it, and name the files from it."
_CONVERT = "Convert it to PHH first, for instance with PokerKit's HandHistory: docs/records.md shows how."

_BY_SUFFIX = (
    (
        {"cbh", "cbv", "cbz", "cbg", "cba", "cbp", "cbt", "cbf", "cbone", "2cbh", "2cbg", "2cbv", "2cbz"},
        "is a ChessBase database. Open it in ChessBase, and export its games as PGN.",
    ),
    ({"si4", "sg4", "sn4", "si5", "sg5", "sn5"}, "is a Scid database. Open it in Scid, and export its games as PGN."),
    ({"doc", "docx", "odt", "pages", "xls", "xlsx", "ods"}, f"is an office document. {_COPY}"),
    ({"fen", "epd"}, 'lists chess positions, not games. To play on from one, put it in a PGN file as [FEN "…"].'),
)
_BY_FIRST_BYTES = (
    (rb"%PDF-", f"is a PDF document. {_COPY}"),
    (rb"\{\\rtf", f"is a rich text document. {_COPY}"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8", "is a picture. Type the moves into a text file whose name ends in .pgn."),
    (rb"7z\xbc\xaf", f"is a 7-Zip archive. {_UNPACK}"),
    (rb"Rar!\x1a", f"is a RAR archive. {_UNPACK}"),
    (rb"(?s).{257}ustar", f"is a tar archive. {_UNPACK}"),
    (rb"PK\x03\x04", "is a ZIP archive. Replay it as a file of its own, with a name that ends in .zip."),
)
_RECORDS = (
    (("pgn",), "PGN", r'^\s*\[\w+\s+"|\A\s*1\.\s*[a-hN]'),
    (("phh", "phhs"), "PHH", r"^\s*(?:variant|starting_stacks)\s*="),
)
_WEB_PAGE = r"(?i)\A\s*<(?:!doctype html|html)"
_POKER_LOG = re.compile(
    r"""^\s*Seat[ +]\#?\d+\ ?[:-] | \bin\ seat\ \d | \b(?:hand|game)\ \#\d{8} | history\ for\ (?:game|hand)
    | <session\s | <(?:game|history)\ (?:id|gamecode|hhversion)=""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_POKER_SUMMARY = r"(?i)Tournament Summary|PokerStars Tournament #"
_POKER_SITES = ("PokerStars", "Full Tilt", "Winamax", "Betfair", "Bovada", "Ignition")
_CONTROL_CHARACTER = r"[\x00-\x06]"


def diagnosis(suffix: str, head: bytes, *, known_suffix: bool) -> str | None:
    """What a file that could not be refereed is, and what to do, as words to follow its name.

    `head` is the file's first bytes, and `known_suffix` says whether a game reads its suffix. Returns None if the file
    is what its suffix says, or is not recognised.
    """
    for suffixes, words in _BY_SUFFIX:
        if suffix in suffixes and not known_suffix:
            return words
    for signature, words in _BY_FIRST_BYTES:
        if re.match(signature, head):
            return words
    text = decoded(io.BufferedReader(io.BytesIO(head))).read()
    if re.match(_WEB_PAGE, text):
        return "is a web page. Use the site's link for downloading the games, and name the file that it gives."
    for own_suffixes, name, pattern in _RECORDS:
        if re.search(pattern, text, re.MULTILINE):
            # An installed game may have a format of its own that looks much the same.
            misnamed = not known_suffix or any(suffix in others for others, _, _ in _RECORDS)
            advice = f"looks like {name}. Rename it with the suffix .{own_suffixes[-1]}."
            return advice if misnamed and suffix not in own_suffixes else None
    heading = text.lstrip().partition("\n")[0]  # Further down, a site's name may be that of a player or a table.
    if re.search(_POKER_SUMMARY, heading):
        return "is the summary of a poker tournament, and holds no hands. Ask the site for the hand histories."
    if _POKER_LOG.search(text):
        site = next((site for site in _POKER_SITES if site in heading), "a poker site")
        return f"is a hand history from {site}, in the site's own format. {_CONVERT}"
    if re.search(_CONTROL_CHARACTER, text):
        return "is not a text file. Export the games as PGN or PHH from the program that made it."
    return None
