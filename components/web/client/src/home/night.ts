/** What the hall says of a home game (docs/protocol.md), and the last night to have ended while the user was elsewhere. */

import { signal } from "@preact/signals";
import { kept } from "../storage";

export interface Summary {
  hands: number;
  players: { player: string; hands: number; buy_ins: number; bought: number; net: number }[];
  biggest_pot: { chips: number; hand: number; winners: string[] } | null;
}

export interface Home {
  /** Whether the hand in play is the night's last. */
  ending: boolean;
  removed: string[];
  /** Null until the table has closed. */
  summary: Summary | null;
}

export interface EndedNight {
  table: string;
  title: string;
  /** Who was told. Another account may use this browser next. */
  to: string;
}

const stored = kept<EndedNight>("localStorage", "night");
export const endedNight = signal(stored.get());

/** Remembers a night whose summary the user has yet to see. Null forgets it. */
export function noteEndedNight(night: EndedNight | null): void {
  endedNight.value = night;
  stored.set(night);
}
