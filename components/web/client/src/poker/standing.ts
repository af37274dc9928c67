/** One sentence on how things stand for the user at a poker table, while it is not their turn. */

import { nameOf } from "../hall/names";
import type { Summary } from "../home/night";
import { t, tn } from "../language/text";
import { type Absence, chips, type Place } from "../table/chips";
import { me } from "../xmpp/link";
import type { PokerState } from "./view";

const ABSENCES: Record<Absence, string> = {
  "sat-out": t("You are sitting out."),
  "timed-out": t("You ran out of time, and are sitting out."),
  broke: t("You are out of chips."),
  leaving: t("You leave when this hand is over."),
};

/** By the kind of its news, why a table has closed. */
const CLOSINGS: Record<string, string> = {
  "called-off": t("An administrator has called this table off."),
  deserted: t("The table has closed, since its guests did not come back."),
  "tournament-cancelled": t("The tournament has been called off."),
  "broke-down": t("A fault has closed this table, and its players are reseated."),
  "nobody-came": t("The table has closed, since nobody came to play."),
};

function tellPlace({ place, shared, prize }: Place, { view }: PokerState): string {
  if (shared && !prize) return t("You share place {place}.", { place });
  if (shared)
    return tn(
      "You share place {place}, and win {count} chip.",
      "You share place {place}, and win {count} chips.",
      prize,
      { place },
    );
  if (place === 1 && view.tournament)
    return tn("You win the tournament, and {count} chip.", "You win the tournament, and {count} chips.", prize);
  if (place === 1)
    return tn("You win the sit-and-go, and {count} chip.", "You win the sit-and-go, and {count} chips.", prize);
  if (!prize) return t("You finish in place {place}.", { place });
  return tn(
    "You finish in place {place}, and win {count} chip.",
    "You finish in place {place}, and win {count} chips.",
    prize,
    { place },
  );
}

function tellClosing(state: PokerState): string {
  const { hall, tournament } = state.view;
  const why = hall.news.find(({ kind }) => kind in CLOSINGS);
  const [best] = hall.places ?? [];
  if (best?.place !== 1 || best.shared) return CLOSINGS[why?.kind ?? ""] ?? t("The table has closed.");
  const name = nameOf(best.player);
  return tournament ? t("{name} wins the tournament.", { name }) : t("{name} wins the sit-and-go.", { name });
}

function tellWait({ view }: PokerState): string {
  const free = view.seats?.filter((taken) => !taken).length;
  if (!free) return t("Waiting for those who sit out…");
  if (!view.prizes) return t("Waiting for more players…");
  return tn("Waiting for {count} more player…", "Waiting for {count} more players…", free);
}

const ownPlace = ({ view }: PokerState) => view.hall.places?.find(({ player }) => player === me.value);

const isUnplaced = ({ view }: PokerState) => view.hall.unplaced?.includes(me.value);

export const isRemoved = ({ seat, view }: PokerState) => seat === null && view.hall.home?.removed.includes(me.value);

/** Whether the table has closed, or the user is out of its sit-and-go or has been removed. */
export const isOver = (state: PokerState) =>
  state.status === "finished" || ownPlace(state) !== undefined || isUnplaced(state) || isRemoved(state);

function tellNight({ players }: Summary): string {
  const net = players.find(({ player }) => player === me.value)?.net;
  // Translators: a night is an evening of poker among friends, at a table with a host.
  if (net === undefined) return t("The night is over.");
  if (net === 0) return t("The night is over. You broke even.");
  const amount = chips(Math.abs(net));
  return net > 0
    ? t("The night is over. You are up {amount}.", { amount })
    : t("The night is over. You are down {amount}.", { amount });
}

export function standing(state: PokerState): string {
  const { view, status, turn, seat } = state;
  const own = ownPlace(state);
  if (own) return tellPlace(own, state);
  if (isUnplaced(state)) return t("You are out. The standings have your place, which each late entry lowers.");
  if (view.hall.home?.summary) return tellNight(view.hall.home.summary);
  if (status === "finished") return tellClosing(state);
  if (isRemoved(state)) return t("The host has removed you from this table.");
  const out = seat === null ? null : view.hall.out[seat];
  if (out === "sat-out" && (view.prizes || view.tournament)) return t("You are sitting out, and still pay the blinds.");
  if (out === "sat-out" && view.hole.length && !view.outcome) return t("You sit out from the next hand.");
  if (out) return ABSENCES[out];
  if (view.paused && !turn.length) return t("The host has paused the table.");
  if (view.freezeout?.paused && !turn.length) return t("No hand is dealt until the organiser resumes.");
  if (view.freezeout?.hand_for_hand && !turn.length) return t("The next hand comes when all tables are ready…");
  if (status === "waiting") return tellWait(state);
  if (!turn.length) return t("The next hand is coming…");
  if (seat !== null && !view.hole.length) return t("You will be dealt into a later hand.");
  if (turn[0] === seat) return t("Playing what you chose…");
  return t("{name} is thinking…", { name: nameOf(view.players[turn[0] ?? 0]) });
}
