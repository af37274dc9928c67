/** A game of chess as the positions that it has passed through. The rules here only guide: the arbiter decides. */

import { Chess, normalizeMove } from "chessops/chess";
import { makeFen, parseFen } from "chessops/fen";
import { makeSanAndPlay, parseSan } from "chessops/san";
import type { NormalMove } from "chessops/types";
import { parseUci } from "chessops/util";

export interface Ply {
  position: Chess;
  /** The move that led here; absent at the start. */
  move?: NormalMove;
  san?: string;
}

export type Line = [Ply, ...Ply[]];

export const startAt = (fen: string): Line => [{ position: positionOf(fen) }];

export const tip = (line: Line) => line.at(-1) ?? line[0];

/** The position of a FEN, even an illegal one: a Chess960 table shows only its pawns until the start is drawn. */
function positionOf(fen: string): Chess {
  const setup = parseFen(fen).unwrap();
  return Chess.fromSetup(setup).unwrap(
    (position) => position,
    () => Object.assign(Chess.default(), { board: setup.board }),
  );
}

/** The line after one more move, in UCI or SAN; the same line if the move is not legal there. */
export function extend(line: Line, words: string): Line {
  const position = tip(line).position.clone();
  const move = parseUci(words) ?? parseSan(position, words);
  if (!move || !("from" in move) || !position.isLegal(move)) return line;
  return [...line, { position, move, san: makeSanAndPlay(position, normalizeMove(position, move)) }];
}

/** Whether a line ends at this FEN. Castling rights and en passant are ignored, as libraries write them differently. */
export function endsAt(line: Line, fen: string): boolean {
  const essence = (text: string) =>
    text
      .split(" ")
      .filter((_, field) => field !== 2 && field !== 3)
      .join(" ");
  return essence(makeFen(tip(line).position.toSetup())) === essence(fen);
}
