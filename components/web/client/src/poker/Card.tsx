/** A playing card, face up or down. Each suit has a colour of its own as well as a shape. */

import { tc } from "../language/text";

const SUITS: Record<string, { name: string; spoken: string; path: string }> = {
  s: {
    name: "spades",
    spoken: tc("suit", "spades"),
    path: "M12 1C9 6 2 9.5 2 14.3c0 4.6 6 6 8.8 2.3C10.6 19.5 9.8 21.5 8 23h8c-1.8-1.5-2.6-3.5-2.8-6.4C16 20.3 22 18.9 22 14.3 22 9.5 15 6 12 1z",
  },
  h: {
    name: "hearts",
    spoken: tc("suit", "hearts"),
    path: "M12 22.5C9 17.5 1.5 13.5 1.5 7.8 1.5 1.8 10 .3 12 6.5c2-6.2 10.5-4.7 10.5 1.3 0 5.7-7.5 9.7-10.5 14.7z",
  },
  d: { name: "diamonds", spoken: tc("suit", "diamonds"), path: "M12 1q4 6.5 9 11-5 4.5-9 11-4-6.5-9-11 5-4.5 9-11z" },
  c: {
    name: "clubs",
    spoken: tc("suit", "clubs"),
    path: "M8.5 9.8a5 5 0 1 1 7 0 5 5 0 1 1-2.4 6.6c.2 3 1 5 2.9 6.6H8c1.9-1.6 2.7-3.6 2.9-6.6a5 5 0 1 1-2.4-6.6z",
  },
};
const RANKS: Record<string, string> = {
  T: "10",
  J: tc("card", "jack"),
  Q: tc("card", "queen"),
  K: tc("card", "king"),
  A: tc("card", "ace"),
};

export const sayRank = (rank: string) => RANKS[rank] ?? rank;
export const sayCard = ([rank = "", suit = ""]: string) =>
  tc("card", "{rank} of {suit}", { rank: sayRank(rank), suit: SUITS[suit]?.spoken ?? suit });

/** A `dim` card plays no part in the winning hand. */
export function Card({ card, dim = false }: { card: string | null; dim?: boolean }) {
  if (!card) return <span class="playing-card back" />;
  const [rank, suit] = [card.charAt(0), SUITS[card.charAt(1)]];
  const pip = (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={suit?.path} />
    </svg>
  );
  return (
    <span class={`playing-card ${suit?.name}${dim ? " dim" : ""}`} role="img" aria-label={sayCard(card)}>
      <b>{rank === "T" ? "10" : rank}</b>
      {pip}
      {pip}
    </span>
  );
}
