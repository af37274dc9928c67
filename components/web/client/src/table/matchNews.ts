/** The sentences for what has just happened at a match: its news, and the offers that were not taken. */

import { nameOf } from "../hall/names";
import type { Offer, State } from "../hall/protocol";
import { t } from "../language/text";

/** A sentence for the one whom it is about, and one for everyone else. */
type Wording = [own: string, others: (name: string) => string];

const NEWS: Record<string, string | Wording> = {
  "called-off": t("An administrator has called this table off."),
  deserted: t("The guests at this table did not come back."),
  "nobody-came": t("Nobody came to play."),
  "too-long": t("The game has reached the greatest length that this hall allows."),
  "playing-elsewhere": [t("You have started another game."), (name) => t("{name} has started another game.", { name })],
  gone: [t("You left the hall."), (name) => t("{name} left the hall.", { name })],
  resigned: [t("You resigned."), (name) => t("{name} resigned.", { name })],
  aborted: [t("You called the game off."), (name) => t("{name} called the game off.", { name })],
  "no-first-move": [t("You made no first move."), (name) => t("{name} made no first move.", { name })],
  abandoned: [t("You did not come back in time."), (name) => t("{name} did not come back.", { name })],
  "abandoned-drawn": [
    t("You did not come back in time, but your opponent has too little left to win."),
    (name) => t("{name} did not come back, but their opponent has too little left to win.", { name }),
  ],
  "rematch-lapsed": [
    t("Your offer of a rematch has lapsed."),
    (name) => t("{name}’s offer of a rematch has lapsed.", { name }),
  ],
  "took-back": [t("Your move was taken back."), (name) => t("{name} took a move back.", { name })],
  "time-added": [
    // Translators: has made enough moves for the next period's time to be added.
    t("You have reached the time control."),
    (name) => t("{name} has reached the time control.", { name }),
  ],
  // Translators: to go berserk is to halve one's clock, for an extra point in an arena.
  berserk: [t("You went berserk: half the time, and no increment."), (name) => t("{name} went berserk.", { name })],
  forfeited: [t("You forfeited the game."), (name) => t("{name} forfeited the game.", { name })],
  left: [t("You left the table."), (name) => t("{name} left the table.", { name })],
};

const OFFERED: Record<Offer["kind"], Wording> = {
  draw: [t("You offer a draw."), (name) => t("{name} offers a draw.", { name })],
  takeback: [t("You ask for a takeback."), (name) => t("{name} asks for a takeback.", { name })],
  rematch: [t("You offer a rematch."), (name) => t("{name} offers a rematch.", { name })],
};

const DECLINED: Record<Offer["kind"], Wording> = {
  draw: [t("Your offer of a draw was declined."), (name) => t("{name}’s offer of a draw was declined.", { name })],
  takeback: [t("Your takeback was declined."), (name) => t("{name}’s takeback was declined.", { name })],
  rematch: [
    t("Your offer of a rematch was declined."),
    (name) => t("{name}’s offer of a rematch was declined.", { name }),
  ],
};

export const sayOffer = (state: State, { kind, seat }: Offer) => say(state, OFFERED[kind], state.view.players[seat]);

/** News that has no sentence here is shown in another way, as new ratings are. */
export function matchNews(state: State): string[] {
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
