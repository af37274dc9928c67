/** Describes a hand's actions and winners in sentences. */

import { sayRank } from "./Card";
import { chips, type Deed, type PokerView } from "./view";

const DEEDS: Record<string, string> = {
  "small blind": "posts #",
  "big blind": "posts #",
  "bring-in": "brings in for #",
  complete: "completes to #",
  pat: "stands pat",
  discard: "draws #",
  fold: "folds",
  check: "checks",
  call: "calls #",
  bet: "bets #",
  raise: "raises to #",
};

export const tellDeed = ({ verb, amount }: Deed) => (DEEDS[verb] ?? verb).replace("#", chips(amount));

/** Who has won what, and with which hand. Empty until the hand is over. */
export function tellWinners({ winnings, shown }: PokerView, names: string[]): string[] {
  return winnings.flatMap((amount, seat) => {
    const { name, kicker } = shown.find((one) => one.seat === seat) ?? {};
    const how = `${name ? ` with ${name}` : ""}${kicker ? `, ${sayRank(kicker)} kicker` : ""}`;
    return amount ? `${names[seat]} wins ${chips(amount)}${how}` : [];
  });
}
