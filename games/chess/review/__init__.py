"""The review of a finished game of chess: Stockfish's evaluations, judged by lichess's method."""
