/** Judgements, evaluations and moves, as the review writes them. */

import type { Ply } from "../chess/line";
import { showMove } from "../chess/notation";
import { sayMove } from "../chess/speech";
import { formatNumber } from "../language/formats";
import { t, tc, tn } from "../language/text";
import type { Evaluation, Judgement, ReviewedMove } from "./model";

interface Wording {
  mark: string;
  /** For the mark on the board, whose squares are the same in light and dark. */
  fill: string;
  name: string;
  counted(count: number): string;
}

export const JUDGEMENTS: Record<Judgement, Wording> = {
  inaccuracy: {
    mark: "?!",
    fill: "#2173b0",
    name: tc("chess move", "Inaccuracy"),
    counted: (count) => tn("{count} inaccuracy", "{count} inaccuracies", count),
  },
  mistake: {
    mark: "?",
    fill: "#c77700",
    name: tc("chess move", "Mistake"),
    counted: (count) => tn("{count} mistake", "{count} mistakes", count),
  },
  blunder: {
    mark: "??",
    fill: "#c9342a",
    name: tc("chess move", "Blunder"),
    counted: (count) => tn("{count} blunder", "{count} blunders", count),
  },
};

/** What a marked move cost, given the evaluation before it. */
export function writeCost({ cause, seat, eval: after }: ReviewedMove, before: Evaluation): string {
  if (cause === "mate-allowed") return t("It allows a forced mate.");
  if (cause === "mate-missed") return t("It misses a forced mate.");
  const share = ({ chances }: Evaluation) => formatNumber((1 + (seat ? -chances : chances)) / 2, { style: "percent" });
  const fall = { before: share(before), after: share(after) };
  return seat
    ? t("Black's chances fall from {before} to {after}.", fall)
    : t("White's chances fall from {before} to {after}.", fall);
}

/** In pawns, as "+1.3", or in moves to mate, as "#−2". */
export function writeEvaluation({ cp = 0, mate }: Evaluation): string {
  const pawns = formatNumber(cp / 100, {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return (mate === undefined ? pawns : `#${mate || ""}`).replace("-", "−");
}

export const isWhites = ({ position }: Ply) => position.turn === "black";

export const numberOf = (ply: Ply) => ply.position.fullmoves - Number(!isWhites(ply));

/** "12. Nf3", or "12… Nf6". */
export const numbered = (ply: Ply) => `${numberOf(ply)}${isWhites(ply) ? "." : "…"}\u00a0${showMove(ply.san ?? "")}`;

const markOf = (judgement?: Judgement | null) => (judgement ? JUDGEMENTS[judgement].mark : "");

export const unnumbered = (ply: Ply, judgement?: Judgement | null) => showMove(ply.san ?? "") + markOf(judgement);

/** A move of the game with its mark, or the words for the position before the first. */
export const marked = (ply: Ply, judgement?: Judgement | null) =>
  ply.san ? numbered(ply) + markOf(judgement) : t("Starting position");

/** As `marked`, for a screen reader: "3. Black: knight f6, Blunder". */
export function spoken(ply: Ply, judgement?: Judgement | null): string {
  if (!ply.san) return marked(ply);
  const move = `${numberOf(ply)}. ${sayMove(ply.san, isWhites(ply) ? "white" : "black")}`;
  return judgement ? `${move}, ${JUDGEMENTS[judgement].name}` : move;
}
