/** What the felt shows at each seat: who is there now, and only such cards and actions as are theirs. */

import type { Absence } from "../table/chips";
import type { PokerState, PokerView } from "./view";

export interface Sitter {
  player: string;
  stack: number;
  /** Whether the cards, actions and winnings of this seat in the view are theirs. */
  inHand: boolean;
  /** Why they are dealt out, or `left` for someone who is shown only until the next deal. */
  out: Absence | "left" | null;
  bot?: boolean;
}

/** The players of a hand, as that hand's own view has them. */
export function sittersOfHand(view: PokerView, players: (string | null)[]): (Sitter | null)[] {
  return players.map((player, seat) => {
    const stack = view.stacks[seat] ?? null;
    return player && stack !== null ? { player, stack, inHand: true, out: null } : null;
  });
}

/** A waiting table has cleared its last hand away, and a closed one keeps it as it ended. */
export function sittersOfTable({ view, status }: PokerState): (Sitter | null)[] {
  const dealt = status === "waiting" ? [] : sittersOfHand(view, view.players);
  const isBot = (player: string) => view.bots?.some((seat) => view.seats?.[seat]?.player === player);
  if (status === "finished") return dealt.map((one) => one && { ...one, bot: isBot(one.player) });
  return (view.seats ?? []).map((now, seat) => {
    const then = dealt[seat];
    if (!now) return then ? { ...then, out: "left" } : null;
    const inHand = then?.player === now.player;
    const stack = inHand && !view.outcome ? then.stack : now.stack;
    return { player: now.player, stack, inHand, out: view.hall.out[seat] ?? null, bot: isBot(now.player) };
  });
}
