"""Words that are nearly right, since those get furthest into a parser. FUZZ_EXAMPLES asks for a longer search."""

import os

from hypothesis import strategies as st

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "100"))

OPTIONS = """
    chess poker blocks 5+3 0+0 1d0 3 days untimed rated private white level 960 chess960 fen holdem omaha stud razz
    27td limit pot-limit 1/2 0/0 2/1 sng 6max 1max fast ante buyin stack seats seed pieces blitz bots k3x9pq7 xmpp:
    ana@example.net @ 8/8/8/8/8/8/8/8 4k3/8/8/8/8/8/4P3/4K3 w b KQkq - e3
""".split()  # noqa: SIM905
ACTIONS = """
    e4 e2e4 Nf3 O-O e8=Q x knight takes to castle claim 0000 -- Z0 Q@e4 fold check call bet raise by allin pot half min
    bb k % $ complete bring-in discard draw keep pat As 10h show drop left right rotate r c
""".split()  # noqa: SIM905
_NUMBERS = ["0", "1", "2", "-1", "1.5", "1,000", "1e9", "nan", "inf", "²", "٣", "½", "9" * 30, "9" * 400]
_ODD = ["İ", "ß", "ſ", "K", "\u202e", "\u00a0", "\x85", "'", "<", "&", "%", "\\", "{}", "=", "/", ".", "!"]
TEXT = st.text(st.characters(min_codepoint=32, exclude_categories=["Cs", "Cn"]), max_size=6)


def phrases(vocabulary):
    piece = st.sampled_from(vocabulary) | st.sampled_from(_NUMBERS) | st.sampled_from(_ODD) | TEXT
    word = st.sampled_from(vocabulary) | st.lists(piece, min_size=1, max_size=3).map("".join)
    return st.lists(word, max_size=4).map(" ".join)


def jumbled(chance, vocabulary):
    """As `phrases`, from a seeded generator, for tests that must await between examples or follow a game."""
    return " ".join(_piece(chance, vocabulary) for _ in range(chance.randint(0, 3)))


def garbled(chance, text, vocabulary):
    """A text that was right, with one or two of its words or characters replaced, added or dropped."""
    for _ in range(chance.randint(1, 2)):
        glue = chance.choice([" ", " ", ""])
        parts = text.split(" ") if glue else [*text]
        at = chance.randint(0, len(parts))
        parts[at : at + chance.randint(0, 1)] = [_piece(chance, vocabulary)] if chance.random() < 0.8 else []
        text = glue.join(parts)
    return text


def _piece(chance, vocabulary):
    return chance.choice(chance.choice([vocabulary, vocabulary, _NUMBERS, _ODD]))
