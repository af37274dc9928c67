/** The sentences for what has just happened at a match: its news, and the offers that were not taken. */

import { nameOf } from "../hall/names";
import type { Offer, State } from "../hall/protocol";

/** A sentence for the one whom it is about, and one for everyone else. */
type Wording = [own: string, others: (name: string) => string];

const NEWS: Record<string, string | Wording> = {
  "called-off": "An administrator has called this table off.",
  deserted: "The guests at this table did not come back.",
  "nobody-came": "Nobody came to play.",
  "too-long": "The game has reached the greatest length that this hall allows.",
  "playing-elsewhere": ["You have started another game.", (name) => `${name} has started another game.`],
  gone: ["You left the hall.", (name) => `${name} left the hall.`],
  resigned: ["You resigned.", (name) => `${name} resigned.`],
  aborted: ["You called the game off.", (name) => `${name} called the game off.`],
  "no-first-move": ["You made no first move.", (name) => `${name} made no first move.`],
  abandoned: ["You did not come back in time.", (name) => `${name} did not come back.`],
  "abandoned-drawn": [
    "You did not come back in time, but your opponent has too little left to win.",
    (name) => `${name} did not come back, but their opponent has too little left to win.`,
  ],
  "rematch-lapsed": ["Your offer of a rematch has lapsed.", (name) => `${name}’s offer of a rematch has lapsed.`],
  "took-back": ["Your move was taken back.", (name) => `${name} took a move back.`],
  "time-added": ["You have reached the time control.", (name) => `${name} has reached the time control.`],
  berserk: ["You went berserk: half the time, and no increment.", (name) => `${name} went berserk.`],
  left: ["You left the table.", (name) => `${name} left the table.`],
};

const OFFERED: Record<Offer["kind"], Wording> = {
  draw: ["You offer a draw.", (name) => `${name} offers a draw.`],
  takeback: ["You ask for a takeback.", (name) => `${name} asks for a takeback.`],
  rematch: ["You offer a rematch.", (name) => `${name} offers a rematch.`],
};

const DECLINED: Record<Offer["kind"], Wording> = {
  draw: ["Your offer of a draw was declined.", (name) => `${name}’s offer of a draw was declined.`],
  takeback: ["Your takeback was declined.", (name) => `${name}’s takeback was declined.`],
  rematch: ["Your offer of a rematch was declined.", (name) => `${name}’s offer of a rematch was declined.`],
};

export const sayOffer = (state: State, { kind, seat }: Offer) => say(state, OFFERED[kind], state.view.players[seat]);

/** News that has no sentence here is shown in another way, as new ratings are. */
export function tidings(state: State): string[] {
  const { news, declined = [] } = state.view.hall;
  // In a game for one, the verdict leaves no doubt who resigned.
  const fresh = news.filter(({ kind }) => kind !== "resigned" || state.view.players.length > 1);
  const told = fresh.flatMap(({ kind, player }) => (NEWS[kind] ? [say(state, NEWS[kind], player)] : []));
  return [...told, ...declined.map(({ kind, seat }) => say(state, DECLINED[kind], state.view.players[seat]))];
}

function say({ seat, view }: State, wording: string | Wording, player: string | null | undefined): string {
  if (typeof wording === "string") return wording;
  const [own, others] = wording;
  return seat !== null && view.players[seat] === player ? own : others(nameOf(player));
}
