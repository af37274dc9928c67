"""Reviews the moves of one game, and returns the JSON that docs/review.md describes."""

from collections.abc import Sequence
from statistics import fmean

import chess
from chess.engine import Cp, Mate, PovScore

from games.chess.review import method, moments
from games.chess.review.engine import Analyst, Line
from tablehall import Json

METHOD = 1
"""Stored in each review. Raise it when the same game would get other figures, so that a reader can tell them apart."""
NODES = 15_000
NODES_IN_A_GAME = 200 * NODES
MOST_PLIES = 600

_SHORTEST_LINE = 4
_LONGEST_LINE = 10
_CANDIDATES = 4
_FAULTS_WITH_CANDIDATES = 10


def review(analyst: Analyst, start: chess.Board, moves: Sequence[chess.Move]) -> Json:
    played = moves[:MOST_PLIES]
    boards = _positions(start, played)
    nodes = min(NODES, NODES_IN_A_GAME // len(boards))
    analyst.forget()
    # From the end backwards, so that the engine already knows what each move led to.
    lines = [_evaluate(analyst, board, nodes, last=board is boards[-1]) for board in reversed(boards)][::-1]
    plies = [_ply(boards[index], move, lines[index], lines[index + 1]) for index, move in enumerate(played)]
    faults = [index for index, ply in enumerate(plies) if ply["judgement"]]
    for index in faults:
        plies[index]["better"] = _better_line(analyst, boards[index], lines[index], nodes)
    for index in sorted(faults, key=lambda index: plies[index]["accuracy"])[:_FAULTS_WITH_CANDIDATES]:
        plies[index]["good"] = _good_moves(analyst, boards[index], lines[index], played[index], nodes)
    first = _evaluation(lines[0].score)
    return {
        "method": METHOD,
        "engine": analyst.name,
        "nodes": nodes,
        "fen": start.fen(),
        "chess960": start.chess960,
        **_totals(plies, [line.score for line in lines]),
        "start": first,
        "plies": plies,
        "moments": moments.deciding(first, plies),
        "unreviewed": len(moves) - len(played),
    }


def _positions(start: chess.Board, moves: Sequence[chess.Move]) -> list[chess.Board]:
    """The position before each move, and the last. Each keeps only those earlier moves that it could repeat."""
    board = start.copy(stack=False)
    boards = [board.copy()]
    for move in moves:
        board.push(move)
        boards.append(board.copy(stack=board.halfmove_clock))
    return boards


def _evaluate(analyst: Analyst, board: chess.Board, nodes: int, *, last: bool) -> Line:
    """The best line. Where the game stops with a draw that can be claimed, the score is that of the draw."""
    if last and board.is_checkmate():
        return Line(PovScore(Mate(0), board.turn), [])
    if last and (board.is_game_over() or board.is_fifty_moves() or board.is_repetition(3)):
        return Line(PovScore(Cp(0), board.turn), [])
    return analyst.lines(board, nodes)[0]


def _ply(board: chess.Board, move: chess.Move, before: Line, after: Line) -> Json:
    scores = before.score.pov(board.turn), after.score.pov(board.turn)
    best = move == before.moves[0]  # If the score drops after the engine's own choice, the error is the engine's.
    ply: Json = {
        "seat": 0 if board.turn else 1,
        "number": board.fullmove_number,
        "move": move.uci(),
        "san": board.san(move),
        "eval": _evaluation(after.score),
        "accuracy": 100.0 if best else round(method.move_accuracy(*scores), 1),
        "best": best,
        "forced": board.legal_moves.count() == 1,
        "judgement": None,
    }
    if not best and (fault := method.fault(*scores)):
        ply |= {"judgement": fault.judgement, "cause": fault.cause, "good": [before.moves[0].uci()]}
    return ply


def _better_line(analyst: Analyst, board: chess.Board, best: Line, nodes: int) -> Json:
    """The best line, continued if it is short: a search that stops at its limit may give only a move or two."""
    trial, moves = board.copy(), best.moves[:_LONGEST_LINE]
    written = [trial.san_and_push(move) for move in moves]
    while len(moves) < _SHORTEST_LINE and not trial.is_game_over():
        further = analyst.lines(trial, nodes // 5)[0].moves[: _LONGEST_LINE - len(moves)]
        moves += further
        written += map(trial.san_and_push, further)
    return {"moves": [move.uci() for move in moves], "san": written}


def _good_moves(analyst: Analyst, board: chess.Board, best: Line, played: chess.Move, nodes: int) -> list[str]:
    """The best move, and those of the engine's other candidates that neither search would find fault with."""
    candidates = analyst.lines(board, 2 * nodes, _CANDIDATES)
    standard = max(best.score.relative, candidates[0].score.relative)
    sound = [line.moves[0] for line in candidates if not method.fault(standard, line.score.relative)]
    return [move.uci() for move in dict.fromkeys([best.moves[0], *sound]) if move != played]


def _evaluation(score: PovScore) -> Json:
    white = score.white()
    if white.is_mate():
        return {"mate": white.mate(), "chances": 1 if white > Cp(0) else -1}
    return {"cp": white.score(), "chances": round(method.chances(white), 3)}


def _totals(plies: Sequence[Json], scores: Sequence[PovScore]) -> Json:
    """Each side's accuracy, and its average loss in centipawns."""
    weights = method.weights([score.white() for score in scores])
    totals: Json = {"accuracy": [None, None], "loss": [None, None]}
    for seat, colour in enumerate((chess.WHITE, chess.BLACK)):
        if own := [index for index, ply in enumerate(plies) if ply["seat"] == seat]:
            accuracy = method.game_accuracy([plies[one]["accuracy"] for one in own], [weights[one] for one in own])
            worth = [method.centipawns(score.pov(colour)) for score in scores]
            totals["accuracy"][seat] = round(accuracy, 1)
            losses = (0 if plies[one]["best"] else max(0, worth[one] - worth[one + 1]) for one in own)
            totals["loss"][seat] = round(fmean(losses))
    return totals
