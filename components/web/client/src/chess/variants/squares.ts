/** Where things go on the board, or on a grid that lies over it. */

import type { Key } from "@lichess-org/chessground/types";
import type { Color, Square } from "chessops/types";
import { makeSquare, squareFile, squareRank } from "chessops/util";

/** Gives each of the squares a class, as `Board` takes it. */
export const marked = (squares: Iterable<Square>, mark: string) =>
  new Map([...squares].map((square): [Key, string] => [makeSquare(square), mark]));

/** A square's row and column as the user sees them, each from 1 at the top left. */
export function cellOf(square: Square, orientation: Color): [row: number, column: number] {
  const [rank, file] = [squareRank(square), squareFile(square)];
  return orientation === "white" ? [8 - rank, file + 1] : [rank + 1, 8 - file];
}

export const styleOf = (square: Square, orientation: Color) => ({ gridArea: cellOf(square, orientation).join(" / ") });
