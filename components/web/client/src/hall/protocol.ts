/** Reads the hall's states and notices (docs/protocol.md), and says which senders to trust with them. */

import { site } from "../site";
import { ARBITER } from "../xmpp/room";
import { child, domainOf, NS, resourceOf } from "../xmpp/stanzas";

export const PLAY = `play@arbiter.${site.domain}`;
export const LOGIN = `login.${site.domain}`;
export const LOBBY = `lobby@rooms.${site.domain}`;

export interface Outcome {
  scores: number[];
  reason: string;
  /** By seat. Always there in a game for three or more. */
  places?: number[];
}

export interface Offer {
  kind: "draw" | "takeback" | "rematch";
  /** The seat that made it. */
  seat: number;
  /** In a game for three or more, the seats that have yet to accept it. */
  waiting?: number[];
}

/** Something that happens at a table when its time is up. The milliseconds are as of when the state was sent. */
export interface Timer {
  kind: "first-move" | "turn" | "claim" | "deal" | "close" | "resume";
  /** The seat that is waited for. */
  seat: number | null;
  left: number;
  whole: number;
}

/** One thing that a table's latest update did. The kinds and their facts are in docs/protocol.md. */
export interface TableNews {
  kind: string;
  player: string | null;
  facts: Record<string, unknown>;
}

/** What the hall says of a table, so that the page need not work it out. */
export interface Details {
  /** Whether there is a seat to take. */
  free: boolean;
  /** The seats whose clock runs. */
  running: number[];
  /** The milliseconds for which every clock and timer stands still first. */
  paused: number;
  timers: Timer[];
  /** The table's commands that the user can give now. */
  can: string[];
  news: TableNews[];
  /** `declined` and `rating_changes` are present only at a match. */
  declined?: Offer[];
  rating_changes?: (number | null)[];
  /** By seat, until the time of a second period is added. */
  moves_to_go?: number[];
}

/** The keys that the arbiter adds to every game's view. */
export interface TableView {
  title: string;
  players: (string | null)[];
  /** The speed, and the seconds of the base, the increment and the delay. */
  time_control: [string | null, number | null, number | null, number | null];
  /** The move after which time is added, those seconds, and the increment from then on. */
  second_period?: [number, number, number];
  berserk?: number[];
  clocks: number[] | null;
  offer?: Offer;
  outcome: Outcome | null;
  ratings?: (number | null)[];
  bots?: number[];
  gone?: number[];
  /** In a game for three or more, those who are out of it. */
  seats_out?: { seat: number; place: number }[];
  /** The id of the tournament that the table belongs to. */
  tournament?: string;
  /** `seats` and `host` are present only at a cash table or a tournament. */
  seats?: ({ player: string; stack: number; out: boolean } | null)[];
  host?: string | null;
  prizes?: number[];
  buy_in?: number;
  own_chips?: true;
  /** The user sits here and plays encrypted, so this is a spectator's view. */
  withheld?: true;
  /** At a home game, whether no further hand is dealt for now. */
  paused?: boolean;
}

export interface State<View = unknown> {
  table: string;
  jid: string;
  room: string;
  game: string;
  seq: number;
  status: "waiting" | "playing" | "finished";
  seat: number | null;
  turn: number[];
  view: TableView & { hall: Details } & View;
  /** When the state arrived, by `performance.now()`. `clocks` gives the time left at that moment. */
  received: number;
  /** Set while the table cannot be reached. Nobody can then tell whether its clocks run. */
  unsure?: true;
}

export interface Notice<Data = unknown> {
  kind: string;
  /** Without the hall's advice on what to type, since the page has buttons for that. */
  text: string;
  data: Data;
}

export const myTurn = (state: State) => state.seat !== null && state.turn.includes(state.seat);

export const can = (state: State, words: string) => state.view.hall.can.includes(words);

/** Whether an address is at `NAME.` under the hall's domain, or at one of a cluster's `NAME1.`, `NAME2.` and so on. */
const isAt = (name: string, jid: string) => domainOf(jid).replace(/^([a-z]+)\d+\./, "$1.") === `${name}.${site.domain}`;

export const isRoom = (jid: string) => isAt("rooms", jid);

/** Anyone on the network can send a `state`. Only the arbiter's counts, directly or through a room. */
export function isArbiter(sender: string): boolean {
  return isRoom(sender) ? resourceOf(sender) === ARBITER : isAt("arbiter", sender);
}

const readJson = (parent: Element) => JSON.parse(child(parent, "json", NS.json)?.textContent || "{}");

export function readState<View>(stanza: Element): State<View> | undefined {
  const found = child(stanza, "state", NS.hall);
  if (!found) return undefined;
  const at = (name: string) => found.getAttribute(name) ?? "";
  return {
    table: at("table"),
    jid: at("jid"),
    room: at("room"),
    game: at("game"),
    seq: Number(at("seq")),
    status: at("status") as State["status"],
    seat: at("seat") ? Number(at("seat")) : null,
    turn: at("turn").split(" ").filter(Boolean).map(Number),
    view: readJson(found),
    received: performance.now(),
  };
}

export function readNotice<Data>(stanza: Element): Notice<Data> | undefined {
  const found = child(stanza, "notice", NS.hall);
  return (
    found && {
      kind: found.getAttribute("kind") ?? "",
      text: found.getAttribute("brief") ?? child(found, "text")?.textContent ?? "",
      data: readJson(found),
    }
  );
}
