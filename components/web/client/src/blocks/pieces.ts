/** The shapes of the pieces, and where one would land. They only guide: the arbiter says what is legal. */

/** Each cell's column and row, from the bottom left. */
export type Cells = [x: number, y: number][];

/** A way to drop a piece: the column of its left edge and its turn, both counted from 0. */
export interface Aim {
  column: number;
  turn: number;
}

const LETTERS = "abcdefghijklmnopqrst";

/** Each piece's turns in the hall's order, as rows from the top down. */
const DRAWINGS: Record<string, string[]> = {
  I: ["####", "# # # #"],
  J: ["#.. ###", "## #. #.", "### ..#", ".# .# ##"],
  L: ["..# ###", "#. #. ##", "### #..", "## .# .#"],
  O: ["## ##"],
  S: [".## ##.", "#. ## .#"],
  T: [".#. ###", "#. ## #.", "### .#.", ".# ## .#"],
  Z: ["##. .##", ".# ## #."],
};

/** The filled cells of rows that are given from the floor up. */
export const cellsOf = (rows: string[]): Cells =>
  rows.flatMap((row, y) => [...row].flatMap((mark, x): Cells => (mark === "#" ? [[x, y]] : [])));

export const turnsOf = (piece: string) => (DRAWINGS[piece] ?? []).map((rows) => cellsOf(rows.split(" ").reverse()));

export const widthOf = (cells: Cells) => Math.max(...cells.map(([x]) => x + 1));

export const heightOf = (cells: Cells) => Math.max(...cells.map(([, y]) => y + 1));

export const letterOf = (column: number) => LETTERS.charAt(column);

export const actionOf = ({ column, turn }: Aim) => `${letterOf(column)}${turn + 1}`;

export const aimOf = (action: string): Aim => ({
  column: LETTERS.indexOf(action.charAt(0)),
  turn: Number(action[1]) - 1,
});

/** The cells in which a shape comes to rest, dropped with its left edge in a column. */
export function landing(rows: string[], shape: Cells, column: number): Cells {
  const top = (x: number) => rows.findLastIndex((row) => row[x] === "#") + 1;
  const lift = Math.max(...shape.map(([x, y]) => top(column + x) - y));
  return shape.map(([x, y]) => [column + x, lift + y]);
}
