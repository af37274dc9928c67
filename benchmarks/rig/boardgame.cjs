// A boardgame.io server for chess, with its games in memory. Usage: node boardgame.cjs PORT
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { Chess, DEFAULT_POSITION } = require("chess.js");

// The state is a FEN alone, which is the cheapest way: it keeps no clocks, and cannot see a repetition.
const chess = {
  name: "chess",
  setup: () => ({ fen: DEFAULT_POSITION }),
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  moves: {
    move({ G, events, playerID }, uci) {
      const board = new Chess(G.fen);
      try {
        board.move({ from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] });
      } catch {
        return INVALID_MOVE;
      }
      G.fen = board.fen();
      if (board.isCheckmate()) events.endGame({ winner: playerID });
      else if (board.isStalemate() || board.isInsufficientMaterial()) events.endGame({ draw: true });
    },
    resign({ events, playerID }) {
      events.endGame({ loser: playerID });
    },
  },
};

// `run` hands its port to Node's `listen`, which given only a number would listen on every interface.
Server({ games: [chess], origins: [] }).run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } });
