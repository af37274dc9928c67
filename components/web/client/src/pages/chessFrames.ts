/** The frames of a finished game of chess, as a line of positions. */

import type { ChessView } from "../chess/ChessTable";
import { endsAt, extend, type Line } from "../chess/line";
import type { Replay } from "./replay";

/** A frame without a move adds no position. */
export const lineOf = ({ frames }: Replay<ChessView>, startAt: (fen: string) => Line) =>
  frames.reduce(
    (line, { view }) => (view.last && !endsAt(line, view.fen) ? extend(line, view.last) : line),
    startAt(frames[0].view.fen),
  );

/** The frame for the position after `at` plies. The last frame may follow the last move, as when a flag falls. */
export const frameAt = ({ frames }: Replay<ChessView>, line: Line, at: number) =>
  at === line.length - 1 ? frames.length - 1 : at;
