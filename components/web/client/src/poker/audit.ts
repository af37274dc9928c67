/** Checks that each card of a view lay in the committed deck where the order of dealing puts it (docs/poker.md). */

import { t } from "../language/text";
import { demand, provedCards, Unproved } from "./commitment";
import { DECK, layOut } from "./layout";
import { VARIANTS } from "./variants";
import type { PokerView } from "./view";

const FIXED = [
  // Translators: the hash by which the hall binds itself to a shuffled deck before it deals.
  ["commitment", t("The commitment changed during the hand.")],
  ["variant", t("The variant changed during the hand.")],
  // Translators: the dealer button.
  ["button", t("The button changed during the hand.")],
  // Translators: the order in which the seats are dealt to.
  ["order", t("The order changed during the hand.")],
] as const;
const MISPLACED = t("A card is not the one that the deck holds in its place.");

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
const distinct = (items: unknown[]) => new Set(items).size === items.length;

/** What is wrong with a dealt hand's view, given the one before it at that table; null if nothing is. */
export function audit(earlier: PokerView | null, view: PokerView): string | null {
  try {
    if (earlier?.hand === view.hand) checkContinuity(earlier, view);
    checkCards(view);
    return null;
  } catch (error) {
    // The audit does not trust the hall, so a view of any shape must fail the check rather than the page.
    return error instanceof Unproved ? error.message : t("The hand or its proof is malformed.");
  }
}

function checkContinuity(earlier: PokerView, view: PokerView): void {
  demand(
    same(view.history.slice(0, earlier.history.length), earlier.history),
    t("The history changed during the hand."),
  );
  for (const [key, complaint] of FIXED) demand(same(earlier[key], view[key]), complaint);
}

function checkCards(view: PokerView): void {
  const { order, button, commitment, proof } = view;
  const variant = VARIANTS[view.variant];
  demand(variant && commitment && proof && button !== null, t("The hand carries no proof that this page can check."));
  const clockwise = [...new Set(order)].sort(
    (one, other) => Number(one <= button) - Number(other <= button) || one - other,
  );
  demand(same(order, clockwise), t("The cards were not dealt clockwise from the button."));

  const [{ down }, draws] = [variant.streets[0], variant.streets.some((street) => street.draw)];
  const { given, drawn, board } = layOut(variant, view);
  const opened = [...provedCards(commitment, draws ? 2 * DECK : DECK, proof)];
  const first = new Map(opened.filter(([place]) => place < DECK));
  const muck = opened.filter(([place]) => place >= DECK).map(([, card]) => card);
  demand(distinct([...first.values()]), t("The deck holds a card twice."));

  function checkRun(cards: string[], places: number[]): void {
    demand(cards.length <= places.length, t("More cards were dealt than the rules allow."));
    demand(
      cards.every((card, index) => first.get(places[index] ?? DECK) === card),
      MISPLACED,
    );
  }

  // Which cards were discarded is secret, so any of a seat's cards pass if they include those of its latest draw.
  function checkDrawnHand(cards: string[], places: number[], latest: number[]): void {
    const others = cards.filter((card) => !places.some((place) => first.get(place) === card));
    const reshuffled = places.filter((place) => place >= DECK).length;
    demand(distinct(cards) && others.length <= reshuffled && others.every((card) => muck.includes(card)), MISPLACED);
    const held = (place: number) => place >= DECK || cards.includes(first.get(place) ?? "");
    demand(cards.length < down || latest.every(held), MISPLACED);
  }

  checkRun(view.board, board);
  for (const [seat, cards] of view.up.entries()) checkRun(cards, given.get(seat)?.slice(down) ?? []);
  for (const { seat, cards } of [{ seat: view.seat ?? -1, cards: view.hole }, ...view.shown]) {
    if (draws) checkDrawnHand(cards, given.get(seat) ?? [], drawn.get(seat) ?? []);
    else checkRun(cards, given.get(seat) ?? []);
  }
}
