/** The view of a game of blocks, as docs/blocks.md gives it. */

export interface BlocksView {
  width: number;
  height: number;
  pieces: number | null;
  /** By seat, the rows that hold anything, from the floor up, in `#` and `.`. */
  grids: string[][];
  lines: number[];
  placed: number;
  piece: string | null;
  next: string | null;
  legal: string[];
  over: boolean;
}
