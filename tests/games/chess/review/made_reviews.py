"""Reviews with chosen figures, made without an engine."""


def made_review(agreements, accuracy=96, chances=0, forced=False):
    """Each seat has ten moves after the opening, of which its share in `agreements` are the engine's own."""
    evaluation = {"cp": 0, "chances": chances}
    plies = [
        {"seat": seat, "eval": evaluation, "forced": forced, "best": move < round(10 * agreements[seat])}
        for move in range(-8, 10)
        for seat in (0, 1)
    ]
    return {"accuracy": [accuracy, accuracy], "start": evaluation, "plies": plies}
