/** The view of a poker table, as docs/poker.md gives it. */

import type { TableView } from "../hall/protocol";
import type { ChipState } from "../table/chips";
import type { Floor } from "../tournaments/model";

export interface Action {
  seat: number;
  street: string;
  verb: string;
  amount: number;
}

export interface Proof {
  cards: string[];
  hashes: string[];
}

export interface Shown {
  seat: number;
  cards: string[];
  best: string[];
  low: string[];
  name: string;
  high_name?: string;
  low_name?: string;
  kicker?: string;
}

export interface Award {
  pot: number;
  side: "high" | "low" | null;
  seat: number;
  amount: number;
}

export interface PokerView {
  variant: string;
  blinds: [number, number];
  ante: number;
  level: { number: number; last: number | null } | null;
  hand: number;
  button: number | null;
  order: number[];
  seat: number | null;
  street: string | null;
  hole: string[];
  up: string[][];
  held: number[];
  board: string[];
  stacks: (number | null)[];
  bets: number[];
  pot: number;
  pots: { amount: number; seats: number[] }[];
  folded: number[];
  legal: string[];
  to_call: number;
  min_raise: number | null;
  max_raise: number | null;
  history: Action[];
  showing: boolean;
  shown: Shown[];
  returned: { seat: number; street: string; amount: number } | null;
  awards: Award[];
  winnings: number[];
  commitment: string | null;
  proof: Proof | null;
}

/** A hand with the addresses of those who were dealt into it. */
export type HandView = PokerView & Pick<TableView, "players">;

export type PokerState = ChipState<PokerView & { freezeout?: Floor | null }>;
