/** Lists of seeks, tables and people. The hall pushes none of them, so a page that shows one polls for it. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { inquire } from "./commands";
import { type Challenge, epoch, reachable, refreshSituation } from "./situation";

const REFRESH_MS = 4000;

export interface Seek extends Challenge {
  /** False if it is not for such a user, as a rated game is not for a guest. */
  eligible: boolean;
}

export interface ListedTable {
  table: string;
  game: string;
  title: string;
  status: string;
  players: (string | null)[];
  free: boolean;
  buy_in?: number;
  /** As for a seek. Only `tables` gives it. */
  eligible?: boolean;
}

/** The answer to `tables` or `games`. */
export interface TableListing {
  tables: ListedTable[];
  more: boolean;
}

/** Grows whenever what the page shows may be out of date. */
export const changes = signal(0);

/** Reloads the situation and every list on the page now. Resolves when the situation is in. */
export function refresh(): Promise<void> {
  changes.value += 1;
  return refreshSituation();
}

/** Polls a command, and returns the data of its latest answer. Undefined while that is not known, as in an outage. */
export function useListing<Data>(words: string): Data | undefined {
  const [found, setFound] = useState<{ asked: string; data: Data }>();
  const [open, change, asked] = [reachable.value, changes.value, `${epoch.value} ${words}`];
  useEffect(() => {
    if (!open) return;
    let wanted = true;
    const load = () =>
      inquire<Data>(words).then(
        (data) => wanted && setFound({ asked, data }),
        () => wanted && setFound(undefined),
      );
    const timer = setInterval(() => document.hidden || load(), REFRESH_MS);
    load();
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [asked, open, change]);
  return open && found?.asked === asked ? found.data : undefined;
}
