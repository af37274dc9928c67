/** What the arbiter's notices and the web service say of a tournament. */

import type { State } from "../hall/protocol";

export type Format = "swiss" | "round-robin" | "knockout" | "arena" | "freezeout";
export type Participation = "in" | "withdrawn" | "removed" | "out";

export interface Summary {
  id: string;
  name: string | null;
  title: string;
  format: Format;
  game: string;
  organiser: string;
  club: string | null;
  private: boolean;
  rated: boolean;
  status: "waiting" | "playing" | "finished";
  paused: boolean;
  cancelled: boolean;
  round: number;
  rounds: number | null;
  entrants: number;
  starts_at: number | null;
  /** When the next round or the end is expected. */
  due_at: number | null;
  /** Whether a round is over, and the next has not been paired. */
  in_break: boolean;
  /** Whether all its rounds are played at the same time, as in a league. */
  at_once: boolean;
}

/** The notice `tournament`, which adds the user's own part in it. */
export interface Facts extends Summary {
  room: string;
  /** False in correspondence. */
  live: boolean;
  me: { status: Participation } | null;
  /** Why the user cannot join, in the answer to `tournament ID`. */
  barred?: string | null;
  /** The commands that the hall would take from the user. */
  can: string[];
}

export interface Plan {
  rounds: number | null;
  cycles: number;
  match_games: number;
  minutes: number | null;
  fee: number;
  level_seconds: number | null;
  late_seconds: number | null;
  pace: "break" | "times" | "word" | "at-once";
  break_seconds: number;
  round_every: number | null;
  weekly: boolean;
  most_entrants: number | null;
}

export interface Rival {
  jid: string;
  number: number;
  /** Their line in the standings, which unlike a rank is never shared. */
  row: number;
}

export type Outcome = "win" | "draw" | "loss" | "forfeit-win" | "forfeit-loss" | "bye" | "half-bye" | "absent";

/** One pairing, as one of its players sees it. */
export interface Line {
  round: number;
  seat: number;
  /** Null while it is in play. */
  outcome: Outcome | null;
  opponent: Rival | null;
  table: string | null;
  /** What it scored in an arena. */
  points: number | null;
}

export interface Player extends Rival {
  rank: number;
  rating: number | null;
  seed: number;
  bot: boolean;
  status: Participation;
  points: number;
  tiebreaks: Record<string, number>;
  sheet: Line[];
  struck_out?: boolean;
  /** In an arena. */
  games?: number;
  streak?: boolean;
  /** In a freezeout. */
  prize?: number;
  stack?: number | null;
  table?: string | null;
}

export interface Game {
  round: number;
  board: number;
  leg: number;
  first: Rival;
  second: Rival | null;
  result: string | null;
  corrected: boolean;
  /** The number of the player who wins the match if this game is drawn. */
  draw_odds: number | null;
  /** The numbers of the players who have halved their time. */
  berserk?: number[];
  table: string | null;
}

export interface Match {
  round: number;
  board: number;
  /** `score` is null until the match is paired, and `won` until it is over. */
  sides: { jid: string; seed: number; score: number | null; won: boolean | null }[];
}

/** How a freezeout in play stands. `next_in` is in milliseconds. */
export interface Floor {
  level: number;
  stakes: string;
  next_stakes: string;
  next_in: number;
  paused: boolean;
  entrants: number;
  left: number;
  paid: number;
  late_entry: boolean;
  hand_for_hand: boolean;
}

export type FloorState = State<{ freezeout?: Floor | null; hall: { place?: number | null } }>;

/** All that the tournament's page shows to everyone. */
export interface View extends Summary {
  plan: Plan;
  variant?: string;
  started_at: number | null;
  ended_at: number | null;
  standings: { page: number; more: boolean; players: Player[] };
  /** The user's own row, and the page that it is on. */
  own: (Player & { page: number }) | null;
  leaders: Player[];
  boards: {
    round: number;
    page: number;
    more: boolean;
    games: Game[];
    tables: { table: string; players: string[] }[];
  };
  bracket: Match[];
  /** A freezeout's, from first place down. */
  prizes?: number[];
  /** What each of a freezeout's tables has: its seats, a new player's chips, and the time to act. */
  seating?: { seats: number; stack: number; seconds: number };
  /** The suffixes of its files. */
  files: string[];
}
