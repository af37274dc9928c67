/** The view of a poker table, as docs/poker.md gives it. */

export interface Deed {
  seat: number;
  street: string;
  verb: string;
  amount: number;
}

export interface Proof {
  cards: string[];
  hashes: string[];
}

export interface PokerView {
  variant: string;
  blinds: [number, number];
  level: { number: number } | null;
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
  history: Deed[];
  showing: boolean;
  shown: { seat: number; cards: string[]; best: string[]; low: string[]; name: string; kicker?: string }[];
  awards: { pot: number; side: string | null; seat: number; amount: number }[];
  winnings: number[];
  commitment: string | null;
  proof: Proof | null;
}

export const chips = (amount: number) => amount.toLocaleString("en");
