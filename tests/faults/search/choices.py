"""Chooses an action at random, from what a state shows."""

import chess.variant

_VARIANTS = {"king-of-the-hill": "kingofthehill", "racing-kings": "racingkings", "three-check": "3check"}


def move(view, chance, *, is_leaving):
    name = view.get("variant") or "chess"
    board = chess.variant.find_variant(_VARIANTS.get(name, name))(view["fen"], chess960=bool(view.get("chess960")))
    if board.fullmove_number > 1 and (is_leaving or chance.random() < 0.12):
        return "resign"
    return chance.choice([*board.legal_moves]).uci()


def poker_action(view, seat, chance, *, is_leaving, is_typed):
    is_bold = is_leaving or chance.random() < (0.2 if "tournament" in view else 0.05)
    legal = view["legal"] or _guess_legal(view, seat)
    if "discard" in legal:
        places = sorted(chance.sample(range(5), chance.randint(0, 3)))
        cards = [str(place + 1) if is_typed else view["hole"][place] for place in places]  # A room may be reading.
        return " ".join(["discard", *cards]) if cards else "pat"
    if is_bold and not view["legal"] and "tournament" in view:
        return "all in"
    passive = [verb for verb in legal if verb in ("check", "call")]
    verb = legal[-1] if is_bold else chance.choice([*legal, *passive * 3])
    return f"{verb} {view['max_raise' if is_bold else 'min_raise']}" if verb in ("bet", "raise", "complete") else verb


def _guess_legal(view, seat):
    """Some legal verbs, for an encrypting player, whose states are a spectator's."""
    done = [one for one in view["history"] if one["street"] == view["street"]]
    if view["street"] == "third street" and not done:
        return ["bring-in"]
    has_drawn = any(one["seat"] == seat and one["verb"] in ("pat", "discard") for one in done)
    if "draw" in view["street"].split() and not has_drawn:
        return ["pat", "discard"]
    return ["fold", "check" if view["bets"][seat] == max(view["bets"]) else "call"]
