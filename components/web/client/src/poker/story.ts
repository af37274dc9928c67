/** A hand's actions and winners, in words. */

import { nameOf } from "../hall/names";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import { chips } from "../table/chips";
import { sayRank } from "./Card";
import type { Action, Award, HandView } from "./view";

/** For each verb, its label on a seat. A draw's has its count. */
const LABELS: Record<string, string> = {
  "small blind": tc("poker seat", "Blind"),
  "big blind": tc("poker seat", "Blind"),
  "bring-in": tc("poker seat", "Bring-in"),
  // Translators: in stud, has raised the bring-in to a full bet.
  complete: tc("poker seat", "Complete"),
  // Translators: has changed no cards in a draw.
  pat: tc("poker seat", "Pat"),
  fold: tc("poker seat", "Fold"),
  check: tc("poker seat", "Check"),
  call: tc("poker seat", "Call"),
  bet: tc("poker seat", "Bet"),
  raise: tc("poker seat", "Raise"),
};

const SENTENCES: Record<string, (facts: { name: string; amount: string }) => string> = {
  "small blind": (facts) => t("{name} posts the small blind, {amount}", facts),
  "big blind": (facts) => t("{name} posts the big blind, {amount}", facts),
  "bring-in": (facts) => t("{name} brings in for {amount}", facts),
  complete: (facts) => t("{name} completes to {amount}", facts),
  pat: (facts) => t("{name} stands pat", facts),
  // Translators: changes so many cards.
  discard: (facts) => tc("poker", "{name} draws {amount}", facts),
  fold: (facts) => t("{name} folds", facts),
  check: (facts) => tc("poker", "{name} checks", facts),
  call: (facts) => t("{name} calls {amount}", facts),
  bet: (facts) => t("{name} bets {amount}", facts),
  raise: (facts) => t("{name} raises to {amount}", facts),
};

export const labelAction = ({ verb, amount }: Action) =>
  verb === "discard" ? tc("poker seat", "Draws {count}", { count: amount }) : (LABELS[verb] ?? verb);

export const tellAction = ({ players }: HandView, { seat, verb, amount }: Action) =>
  SENTENCES[verb]?.({ name: nameOf(players[seat]), amount: chips(amount) }) ?? verb;

export const namePot = (pot: number, pots: number) =>
  !pot ? t("Main pot") : pots > 2 ? t("Side pot {number}", { number: pot }) : t("Side pot");

/** Who has won a share of a pot, and with the hand that won that share. */
export function tellAward({ players, shown, order, folded }: HandView, { seat, side, amount }: Award): string {
  const won = { name: nameOf(players[seat]), amount: chips(amount) };
  const held = shown.find((one) => one.seat === seat);
  const unopposed = order.length - folded.length === 1;
  if (!held || unopposed) return t("{name} wins {amount}", won);
  const hand = local(held, side === "low" ? "low_name" : "high_name") ?? local(held, "name");
  const facts = { ...won, hand, rank: sayRank(held.kicker ?? "") };
  // Translators: in hi-lo, "for low" and "for high" name the halves of the pot. {hand} is such as "a pair of aces".
  if (side === "low") return t("{name} wins {amount} for low with {hand}", facts);
  if (side && held.kicker) return t("{name} wins {amount} for high with {hand}, {rank} kicker", facts);
  if (side) return t("{name} wins {amount} for high with {hand}", facts);
  // Translators: {rank} is that of the card which breaks the tie, such as "queen" or "9".
  if (held.kicker) return t("{name} wins {amount} with {hand}, {rank} kicker", facts);
  return t("{name} wins {amount} with {hand}", facts);
}
