"""Catalogues of a few lines, with only the words that people type."""

from gettext import NullTranslations


class SmallCatalogue(NullTranslations):
    """Each argument has lines such as "resign: aufgeben, ich gebe auf", for one context."""

    def __init__(self, letters="K Q R B N P", hall="", chess="", poker="", nim=""):
        super().__init__()
        contexts = {"typed": hall, "typed in chess": chess, "typed in poker": poker, "typed in nim": nim}
        self._entries = {("piece letters", "K Q R B N P"): letters}
        for context, lines in contexts.items():
            for line in filter(str.strip, lines.splitlines()):
                english, _, forms = line.strip().partition(": ")
                self._entries[context, english] = forms

    def pgettext(self, context, message):
        return self._entries.get((context, message), message)


GERMAN = SmallCatalogue(
    "K D T L S B",
    hall="""
        yes: ja
        no: nein
        please: bitte
        thanks: danke
        i want to: ich will, ich möchte
        help: Hilfe
        resign: aufgeben, ich gebe auf!, Aufgabe
        draw: Remis
        accept: annehmen
        decline: ablehnen
        claim: reklamieren
        challenge: herausfordern, Herausforderung
        play: spielen, ich spiele
        seek: suchen, suche
        open: öffnen
        sit out: aussetzen
        back: zurück
        games: Partien
        rating: Wertung
        against: gegen
        with: mit
        minutes: Minuten
        chess: Schach
        white: Weiß
    """,
    chess="""
        castle kingside: kurze Rochade
        castle: Rochade
        knight: Springer
        pawn: Bauer, Bauern
        queen: Dame
        to: nach
        on: auf
        takes: schlägt
    """,
    poker="""
        fold: passen, ich passe!, bin raus
        check: checken, schieben
        call: mitgehen, ich gehe mit!
        bet: setzen
        raise: erhöhen, erhöhe!
        discard: tauschen
        to: auf
        by: um
        half pot: halber Pot
    """,
    nim="take: nehmen, nimm",
)
FRENCH = SmallCatalogue(
    "R D T F C P",
    hall="""
        yes: oui, d'accord
        no: non
        please: s'il te plaît
        resign: abandonner, j'abandonne!
        draw: nulle
        accept: accepter
        the: le, la
        challenge: défier
        chess: échecs, aux échecs
        white: blancs, blanche
    """,
    chess="castle kingside: petit roque\nknight: cavalier\npawn: pion\ntakes: prend\nto: en",
    poker="fold: se coucher\ncall: suivre, je suis\nraise: relancer, relance\nall in: tapis\nto: à",
)
SPANISH = SmallCatalogue(
    "R D T A C P",
    hall="yes: sí\nno: no\nresign: abandonar, me rindo!\ndraw: tablas\nhelp: ayuda\nchallenge: retar, retar a",
    chess="knight: caballo\nto: a",
    poker="fold: retirarse, no voy!\ncall: igualar, voy\nall in: voy con todo\nraise: subir, subo\nto: a\n"
    "check: pasar, paso!\ncheck/fold: pasar/retirarse",
)
