/** One sentence on how things stand for the user at a poker table, while it is not their turn. */

import { nameOf } from "../hall/names";
import type { Summary } from "../home/night";
import { type Absence, chips, contestOf, type Place } from "../table/chips";
import { me } from "../xmpp/link";
import type { PokerState } from "./view";

const ABSENCES: Record<Absence, string> = {
  "sat-out": "You are sitting out.",
  "timed-out": "You ran out of time, and are sitting out.",
  broke: "You are out of chips.",
  leaving: "You leave when this hand is over.",
};

/** By the kind of its news, why a table has closed. */
const CLOSINGS: Record<string, string> = {
  "called-off": "An administrator has called this table off.",
  deserted: "The table has closed, since its guests did not come back.",
  "tournament-cancelled": "The tournament has been called off.",
  "broke-down": "A fault has closed this table, and its players are reseated.",
  "nobody-came": "The table has closed, since nobody came to play.",
};

function tellPlace({ place, shared, prize }: Place, contest: string): string {
  if (shared) return prize ? `You share place ${place}, and win ${chips(prize)} chips.` : `You share place ${place}.`;
  if (place === 1) return `You win the ${contest}, and ${chips(prize)} chips.`;
  return prize ? `You finish in place ${place}, and win ${chips(prize)} chips.` : `You finish in place ${place}.`;
}

function tellClosing(state: PokerState): string {
  const { hall } = state.view;
  const why = hall.news.find(({ kind }) => kind in CLOSINGS);
  const [best] = hall.places ?? [];
  if (best?.place === 1 && !best.shared) return `${nameOf(best.player)} wins the ${contestOf(state)}.`;
  return CLOSINGS[why?.kind ?? ""] ?? "The table has closed.";
}

function tellWait({ view }: PokerState): string {
  const free = view.seats?.filter((taken) => !taken).length;
  if (!free) return "Waiting for those who sit out…";
  if (!view.prizes) return "Waiting for more players…";
  return free === 1 ? "Waiting for 1 more player…" : `Waiting for ${free} more players…`;
}

const ownPlace = ({ view }: PokerState) => view.hall.places?.find(({ player }) => player === me.value);

const isUnplaced = ({ view }: PokerState) => view.hall.unplaced?.includes(me.value);

export const isRemoved = ({ seat, view }: PokerState) => seat === null && view.hall.home?.removed.includes(me.value);

/** Whether the table has closed, or the user is out of its sit-and-go or has been removed. */
export const isOver = (state: PokerState) =>
  state.status === "finished" || ownPlace(state) !== undefined || isUnplaced(state) || isRemoved(state);

function tellNight({ players }: Summary): string {
  const net = players.find(({ player }) => player === me.value)?.net;
  if (net === undefined) return "The night is over.";
  return `The night is over. You ${net ? `are ${net > 0 ? "up" : "down"} ${chips(Math.abs(net))}` : "broke even"}.`;
}

export function standing(state: PokerState): string {
  const { view, status, turn, seat } = state;
  const own = ownPlace(state);
  if (own) return tellPlace(own, contestOf(state));
  if (isUnplaced(state)) return "You are out. The standings have your place, which each late entry lowers.";
  if (view.hall.home?.summary) return tellNight(view.hall.home.summary);
  if (status === "finished") return tellClosing(state);
  if (isRemoved(state)) return "The host has removed you from this table.";
  const out = seat === null ? null : view.hall.out[seat];
  if (out === "sat-out" && (view.prizes || view.tournament)) return "You are sitting out, and still pay the blinds.";
  if (out === "sat-out" && view.hole.length && !view.outcome) return "You sit out from the next hand.";
  if (out) return ABSENCES[out];
  if (view.paused && !turn.length) return "The host has paused the table.";
  if (view.freezeout?.paused && !turn.length) return "No hand is dealt until the organiser resumes.";
  if (view.freezeout?.hand_for_hand && !turn.length) return "The next hand comes when all tables are ready…";
  if (status === "waiting") return tellWait(state);
  if (!turn.length) return "The next hand is coming…";
  if (seat !== null && !view.hole.length) return "You will be dealt into a later hand.";
  return turn[0] === seat ? "Playing what you chose…" : `${nameOf(view.players[turn[0] ?? 0])} is thinking…`;
}
