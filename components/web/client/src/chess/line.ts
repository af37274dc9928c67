/** A game of chess as the positions that it has passed through. The rules here only guide: the arbiter decides. */

import { Chess, normalizeMove, type Position } from "chessops/chess";
import { makeFen, parseFen } from "chessops/fen";
import { makeSanAndPlay, parseSan } from "chessops/san";
import type { Setup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import type { Move } from "chessops/types";
import { makeUci, parseUci } from "chessops/util";
import type { setupPosition } from "chessops/variant";

export interface Ply {
  position: Position;
  /** The move that led here; absent at the start. */
  move?: Move;
  san?: string;
  /** The position in which that move was made. */
  before?: Position;
}

export type Line = [Ply, ...Ply[]];

/** Makes a position that follows one game's rules. */
type SetUp = (setup: Setup) => ReturnType<typeof setupPosition>;

const standard: SetUp = (setup) => Chess.fromSetup(setup);

export const startAt = (fen: string, setUp = standard): Line => [{ position: positionOf(fen, setUp) }];

export const tip = (line: Line) => line.at(-1) ?? line[0];

/** The position of a FEN, even an illegal one: a Chess960 table shows only its pawns until the start is drawn. */
function positionOf(fen: string, setUp: SetUp): Position {
  const setup = parseFen(fen).unwrap();
  return setUp(setup).unwrap(
    (position) => position,
    () => Object.assign(Chess.default(), { board: setup.board }),
  );
}

/** The line after one more move, in UCI or SAN; the same line if the move is not legal there. */
export function extend(line: Line, words: string): Line {
  const before = tip(line).position;
  const position = before.clone();
  const move = parseUci(words) ?? parseSan(position, words);
  if (!move || !position.isLegal(move)) return line;
  return [...line, { position, before, move, san: makeSanAndPlay(position, normalizeMove(position, move)) }];
}

/** A FEN without what libraries write differently: castling rights, en passant and the count of quiet moves. */
const essence = (setup: Setup) =>
  makeFen({ ...setup, castlingRights: SquareSet.empty(), epSquare: undefined, halfmoves: 0 });

const essenceOf = ({ position }: Ply) => essence(position.toSetup());

export const endsAt = (line: Line, fen: string) => essenceOf(tip(line)) === essence(parseFen(fen).unwrap());

/** A line as far as this FEN, as after a takeback. Only its start if it does not pass through that. */
export function upTo([start, ...rest]: Line, fen: string): Line {
  const sought = essence(parseFen(fen).unwrap());
  return [start, ...rest.slice(0, rest.findIndex((ply) => essenceOf(ply) === sought) + 1)];
}

export const isSame = (one: Ply, other: Ply) => essenceOf(one) === essenceOf(other);

/** Whether a ply is exactly one move after another. */
export function follows(before: Ply, after: Ply): boolean {
  const [, next] = after.move ? extend([before], makeUci(after.move)) : [];
  return next !== undefined && isSame(next, after);
}
