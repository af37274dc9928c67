/** A review as the web service sends it (docs/review.md). */

import type { Replay } from "../pages/replay";

export type Judgement = "inaccuracy" | "mistake" | "blunder";

/** From White's side. It has `cp` or `mate`, and its `chances` go from -1 to 1. */
export interface Evaluation {
  cp?: number;
  mate?: number;
  chances: number;
}

export interface ReviewedMove {
  seat: number;
  eval: Evaluation;
  best: boolean;
  forced: boolean;
  judgement: Judgement | null;
  cause?: "mate-allowed" | "mate-missed" | "chances";
  /** The engine's line from the position before the move. */
  better?: { moves: string[] };
  /** Moves that are known to be sound there. Others may be sound too. */
  good?: string[];
}

export interface Analysis {
  engine: string;
  accuracy: (number | null)[];
  /** Each side's average loss in centipawns. */
  loss: (number | null)[];
  start: Evaluation;
  plies: ReviewedMove[];
  /** The indexes in `plies` of the moves that decided the game. */
  moments: number[];
  /** How many plies at the end have no entry in `plies`. */
  unreviewed: number;
}

export interface Progress {
  state: "done" | "waiting" | "unasked" | "no-engine" | "no-process" | "failed" | "none";
  review: object | null;
  /** How many requests are before it in the queue. */
  ahead: number;
  /** Why there is no review. */
  text: string | null;
}

/** The review of a finished game, under `/archive/`. */
export const reviewOf = (table: string, { number }: Replay<unknown>) => `reviews/${table}/${number}`;

/** The evaluation after `at` plies of the game. */
export const evaluationAt = ({ start, plies }: Analysis, at: number) => (at ? plies[at - 1]?.eval : start);

/** For each of a seat's marked moves, how many plies came before it. */
export const faultsOf = ({ plies }: Analysis, seat: number) =>
  plies.flatMap((ply, before) => (ply.judgement && ply.seat === seat ? [before] : []));
