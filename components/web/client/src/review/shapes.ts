/** What the review draws on the board. */

import type { DrawShape } from "@lichess-org/chessground/draw";
import { castlingSide } from "chessops/chess";
import { kingCastlesTo, makeSquare } from "chessops/util";
import type { Ply } from "../chess/line";
import type { Explorer } from "./exploring";
import type { Analysis } from "./model";
import type { Attempt } from "./practising";
import { JUDGEMENTS } from "./words";

const RIGHT = { mark: "✓", fill: "#1f7a4d" };

/** The squares of the move that led to a ply. Castling goes to where the king lands, however it was written. */
function squaresOf(ply: Ply | undefined) {
  const { before, move } = ply ?? {};
  if (!before || !move || !("from" in move)) return null;
  const side = castlingSide(before, move);
  const to = side ? kingCastlesTo(before.turn, side) : move.to;
  return { orig: makeSquare(move.from), dest: makeSquare(to) };
}

function arrow(ply: Ply | undefined, brush: string): DrawShape[] {
  const squares = squaresOf(ply);
  return squares ? [{ ...squares, brush }] : [];
}

function badge(ply: Ply, { mark, fill }: typeof RIGHT): DrawShape[] {
  const squares = squaresOf(ply);
  return squares ? [{ orig: squares.dest, label: { text: mark, fill } }] : [];
}

/** After a marked move, its mark and an arrow for the better one. In a better line, an arrow for its next move. */
export function shapesFor({ branches, at, branch, depth, ply }: Explorer, { plies }: Analysis): DrawShape[] {
  if (branch) return branch === "better" ? arrow(branches.better.get(at)?.[depth + 1], "paleBlue") : [];
  const judgement = plies[at - 1]?.judgement;
  return judgement ? [...arrow(branches.better.get(at - 1)?.[1], "green"), ...badge(ply, JUDGEMENTS[judgement])] : [];
}

/** Before a try, an arrow for the move that was played in the game. After one, its verdict. */
export function practiceShapes({ game, at }: Explorer, attempt?: Attempt): DrawShape[] {
  if (!attempt) return arrow(game[at + 1], "red");
  return attempt.tone ? badge(attempt.ply, attempt.tone === "right" ? RIGHT : JUDGEMENTS[attempt.tone]) : [];
}
