/** What the hall adds to its details at a cash table or a sit-and-go (docs/protocol.md). */

import type { State } from "../hall/protocol";
import type { Home } from "../home/night";
import { formatNumber } from "../language/formats";
import { tn } from "../language/text";

export type Absence = "sat-out" | "timed-out" | "broke" | "leaving";

export interface Place {
  player: string;
  place: number;
  shared: boolean;
  prize: number;
}

export interface ChipDetails {
  /** By seat, why its player takes no part. */
  out: (Absence | null)[];
  /** Whether the table waits for the user, and is not about to act for them. */
  asked: boolean;
  /** The words that the user may give ahead of their turn, and those that are kept. */
  ahead: string[];
  kept: string | null;
  /** The game's actions that the user may take at any time. */
  asides: string[];
  /** At a cash table, what a rebuy would cost the user. */
  rebuy?: number;
  /** At a sit-and-go, the places that are decided, the best first. */
  places?: Place[];
  /** In a freezeout, those who went out here while others could still enter. */
  unplaced?: string[];
  home?: Home;
  /** After a duel, either of its players may ask for another. */
  rematch?: true;
}

export type ChipState<View = unknown> = State<View & { hall: ChipDetails }>;

export const chips = (amount: number) => formatNumber(amount);

export const countChips = (amount: number) => tn("{count} chip", "{count} chips", amount);

/** What a seat costs, to be read before it is taken. Undefined for a game without chips. */
export const tellBuyIn = (amount?: number) =>
  amount ? tn("Buy-in: {count} chip", "Buy-in: {count} chips", amount) : undefined;
