/** Lists of seeks, tables and people. The hall pushes none of them, so a page that shows one polls for it. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { stream } from "../xmpp/link";
import { inquire } from "./commands";

const REFRESH_MS = 4000;

export interface Seek {
  id: string;
  from: string;
  to: string | null;
  title: string;
  rating: number;
  rated: boolean;
  bot: boolean;
  side: string | null;
}

export interface ListedTable {
  table: string;
  game: string;
  title: string;
  status: string;
  players: (string | null)[];
  free: boolean;
}

/** The answer to `tables` or `games`. */
export interface TableListing {
  tables: ListedTable[];
  more: boolean;
}

const changes = signal(0);

/** Reloads every list on the page now. */
export function refresh(): void {
  changes.value += 1;
}

/** Polls a command, and returns the data of its latest answer; undefined before the first. */
export function useListing<Data>(words: string): Data | undefined {
  const [data, setData] = useState<Data>();
  const [open, change] = [stream.value, changes.value];
  useEffect(() => {
    if (!open) return;
    let wanted = true;
    // A failure leaves the last answer up: the header tells of a lost connection.
    const load = () =>
      inquire<Data>(words).then(
        (answer) => wanted && setData(answer),
        () => {},
      );
    const timer = setInterval(() => document.hidden || load(), REFRESH_MS);
    load();
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [words, open, change]);
  return data;
}
