/** A hand's actions and winners, in words. */

import { nameOf } from "../hall/names";
import { chips } from "../table/chips";
import { sayRank } from "./Card";
import type { Award, Deed, HandView } from "./view";

/** For each verb, its label on a seat and its sentence. */
const DEEDS: Record<string, [string, string]> = {
  "small blind": ["Blind", "{name} posts the small blind, {amount}"],
  "big blind": ["Blind", "{name} posts the big blind, {amount}"],
  "bring-in": ["Bring-in", "{name} brings in for {amount}"],
  complete: ["Complete", "{name} completes to {amount}"],
  pat: ["Pat", "{name} stands pat"],
  discard: ["Draws {amount}", "{name} draws {amount}"],
  fold: ["Fold", "{name} folds"],
  check: ["Check", "{name} checks"],
  call: ["Call", "{name} calls {amount}"],
  bet: ["Bet", "{name} bets {amount}"],
  raise: ["Raise", "{name} raises to {amount}"],
};

export const labelDeed = ({ verb, amount }: Deed) => (DEEDS[verb]?.[0] ?? verb).replace("{amount}", chips(amount));

export const tellDeed = ({ players }: HandView, { seat, verb, amount }: Deed) =>
  (DEEDS[verb]?.[1] ?? verb).replace("{amount}", chips(amount)).replace("{name}", () => nameOf(players[seat]));

export const namePot = (pot: number, pots: number) => (!pot ? "Main pot" : pots > 2 ? `Side pot ${pot}` : "Side pot");

/** Who has won a share of a pot, and with the hand that won that share. */
export function tellAward({ players, shown, order, folded }: HandView, { seat, side, amount }: Award): string {
  const [name, won] = [nameOf(players[seat]), chips(amount)];
  const hand = shown.find((one) => one.seat === seat);
  const unopposed = order.length - folded.length === 1;
  if (!hand || unopposed) return `${name} wins ${won}`;
  if (side === "low") return `${name} wins ${won} for low with ${hand.low_name}`;
  const [high, kicker] = [hand.high_name ?? hand.name, hand.kicker && sayRank(hand.kicker)];
  if (side && kicker) return `${name} wins ${won} for high with ${high}, ${kicker} kicker`;
  if (side) return `${name} wins ${won} for high with ${high}`;
  return kicker ? `${name} wins ${won} with ${high}, ${kicker} kicker` : `${name} wins ${won} with ${high}`;
}
