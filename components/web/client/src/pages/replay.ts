/** A finished game as frames: a spectator's from the web service, and over them what the user saw from their seat. */

import { useMemo } from "preact/hooks";
import { inquire } from "../hall/commands";
import { useArchive, useLoaded } from "../hall/loading";
import type { Outcome } from "../hall/protocol";
import { me } from "../xmpp/link";

const WITHOUT_SECRETS = ["chess", "blocks"];

interface Frame<View> {
  view: View;
  turn: number[];
  text: string;
  news: string[];
  /** Each seat's milliseconds. Null if the game had no bank of time. */
  clocks: number[] | null;
}

export interface Replay<View = object> {
  game: string;
  title: string;
  /** The time control in words. Null where the game has a timer of its own. */
  clock: string | null;
  number: number;
  /** How many games the table has finished. */
  games: number;
  started: number;
  players: (string | null)[];
  ratings: ({ before: number; change: number } | null)[];
  outcome: Outcome;
  frames: [Frame<View>, ...Frame<View>[]];
}

type OwnFrame = Pick<Frame<object>, "view" | "text">;

/** Game `number` of a table, or with 0 its latest. If there is a replay, `fault` is about the user's own frames. */
export function useReplay(table: string, number: number): { replay: Replay | undefined; fault: string } {
  const { data: open, fault } = useArchive<Replay>(`games/${table}/${number}`);
  const hasSecrets = open && !WITHOUT_SECRETS.includes(open.game) && open.players.includes(me.value);
  const words = `my view ${table} ${open?.number}`;
  const { data: own, fault: ownFault } = useLoaded(hasSecrets ? words : null, () => ownFrames(words));
  const replay = useMemo(() => (open && own ? overlay(open, own) : open), [open, own]);
  return { replay, fault: open ? (own ? "" : ownFault) : fault };
}

async function ownFrames(words: string, page = 1): Promise<OwnFrame[]> {
  const { frames, more } = await inquire<{ frames: OwnFrame[]; more: boolean }>(`${words} ${page}`);
  return more ? [...frames, ...(await ownFrames(words, page + 1))] : frames;
}

function overlay(replay: Replay, own: OwnFrame[]): Replay {
  const frames = replay.frames.map((frame, at) => ({
    ...frame,
    ...own[at],
    view: { ...frame.view, ...own[at]?.view },
  }));
  return { ...replay, frames: frames as Replay["frames"] };
}
