/** The user's own review of an evening of poker, as docs/review.md gives it. */

import { formatNumber, formatSigned } from "../language/formats";
import type { PokerView } from "../poker/view";

export type HandRow = [number: number, net: number, total: number, expected: number, cards: string];

export interface Figure {
  key: string;
  name: string;
  taken: number;
  chances: number;
}

export interface AllIn {
  number: number;
  net: number;
  heading: string;
  /** How the equities were found, or why there are none. */
  note: string;
  board: string[];
  /** The user's first. Empty if there are no equities. */
  hands: { seat: number; cards: string[]; equity: number }[];
  expected: number | null;
}

export interface Evening {
  /** The table's, or the freezeout's. */
  id: string;
  title: string;
  net: number;
  hands: HandRow[];
  figures: Figure[];
  /** The latest first. */
  all_ins: AllIn[];
  all_in_count: number;
  luck: string | null;
  note: string | null;
}

export interface RetoldHand {
  number: number;
  net: number;
  players: (string | null)[];
  table: string;
  at_table: number;
  view: PokerView;
  /** In a draw game, the user's cards as dealt and after each change. */
  draws: string[][];
  abridged: boolean;
  all_in: AllIn | null;
}

export const withMinus = (text: string) => text.replace(/-(?=\d)/g, "−");
export const gain = (chips: number) => withMinus(formatSigned(chips));
export const tone = (chips: number) => (chips > 0 ? "good" : chips < 0 ? "bad" : "");

/** It is 0% or 100% only for a share that is none or all. */
export const percent = (share: number) =>
  formatNumber(share > 0 && share < 1 ? Math.min(0.99, Math.max(0.01, share)) : share, { style: "percent" });
