/** A game of chess as the positions that it has passed through. The rules here only guide: the arbiter decides. */

import { Chess, normalizeMove } from "chessops/chess";
import { makeFen, parseFen } from "chessops/fen";
import { makeSanAndPlay, parseSan } from "chessops/san";
import type { NormalMove } from "chessops/types";
import { makeUci, parseUci } from "chessops/util";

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

/** A FEN without its castling rights and en passant square, which libraries write differently. */
const essence = (fen: string) =>
  fen
    .split(" ")
    .filter((_, field) => field !== 2 && field !== 3)
    .join(" ");

const essenceOf = ({ position }: Ply) => essence(makeFen(position.toSetup()));

export const endsAt = (line: Line, fen: string) => essenceOf(tip(line)) === essence(fen);

/** A line as far as this FEN, as after a takeback. Only its start if it does not pass through that. */
export function upTo([start, ...rest]: Line, fen: string): Line {
  return [start, ...rest.slice(0, rest.findIndex((ply) => essenceOf(ply) === essence(fen)) + 1)];
}

export const isSame = (one: Ply, other: Ply) => essenceOf(one) === essenceOf(other);

/** Whether a ply is exactly one move after another. */
export function follows(before: Ply, after: Ply): boolean {
  const [, next] = after.move ? extend([before], makeUci(after.move)) : [];
  return next !== undefined && isSame(next, after);
}
