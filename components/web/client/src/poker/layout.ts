/** The order of dealing: which places of the deck go to whom, worked out from what everyone can see. */

import { t, tc } from "../language/text";
import { demand } from "./commitment";
import type { Variant } from "./variants";
import type { PokerView } from "./view";

export const DECK = 52;

export interface Layout {
  /** By seat, the places in the deck of all its cards, in the order dealt. */
  given: Map<number, number[]>;
  /** By seat, the places in the deck of the cards of its latest draw. */
  drawn: Map<number, number[]>;
  board: number[];
}

export function layOut({ streets }: Variant, { order, history }: PokerView): Layout {
  const layout: Layout = { given: new Map(order.map((seat) => [seat, []])), drawn: new Map(), board: [] };
  demand(
    history.every((action) => streets.some(({ name }) => name === action.street)),
    // Translators: a street is one round of dealing and betting.
    t("The hand names an unknown street."),
  );
  let top = 0;
  let live = order;
  const take = (count: number) => Array.from({ length: count }, () => top++);
  for (const street of streets) {
    const actions = history.filter((action) => action.street === street.name);
    let [each, shared] = [(street.down ?? 0) + (street.up ?? 0), street.board ?? 0];
    if (each && top + each * live.length > DECK) [each, shared] = [0, each];
    for (const seat of live) {
      const draw = actions.findLast((action) => action.seat === seat && ["discard", "pat"].includes(action.verb));
      demand(
        !draw || (street.draw && draw.amount >= 0 && draw.amount <= streets[0].down),
        tc("poker", "A draw breaks the rules."),
      );
      const places = take(each + (draw?.amount ?? 0));
      layout.given.get(seat)?.push(...places);
      if (draw) layout.drawn.set(seat, places);
    }
    layout.board.push(...take(shared));
    live = live.filter((seat) => !actions.some((action) => action.seat === seat && action.verb === "fold"));
  }
  return layout;
}
