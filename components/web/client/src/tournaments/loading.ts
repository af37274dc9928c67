/** Keeps a tournament's page current. The web service gives what all see, so a crowd costs the arbiter nothing. */

import { useEffect, useRef, useState } from "preact/hooks";
import { inquire } from "../hall/commands";
import { changes } from "../hall/listings";
import { fetchJson, type Loaded, useLoaded } from "../hall/loading";
import { reasonOf } from "../hall/news";
import { refreshSituation, situation } from "../hall/situation";
import { me } from "../xmpp/link";
import { isPassing } from "../xmpp/stanzas";
import type { Facts, View } from "./model";

const POLL_MS = 2000;
const FINISHED_POLL_MS = 10_000;
/** A larger field asks less often, so all its entrants together ask at most 200 times a second. */
const POLL_MS_AN_ENTRANT = 5;
const CROWD = 100;
/** The web service keeps an answer for a moment, so the one that follows the user's own press may not show it yet. */
const CATCH_UP_MS = [300, 600];

/** Which parts of the page are turned to. Null leaves the choice to the hall. */
export type Turned = Record<"page" | "round" | "boards", number | null>;

/** The latest view stays while another is loaded, and through an outage, which `fault` then tells of. */
export function useView(id: string, turned: Turned): Loaded<View> {
  const [loaded, setLoaded] = useState<Loaded<View>>({ fault: "" });
  const given = Object.entries({ ...turned, player: me.value }).filter(([, value]) => value);
  const path = `/archive/tournaments/${id}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
  const seen = useRef(changes.value);
  useEffect(() => {
    let [wanted, timer, wait] = [true, 0, POLL_MS];
    const soon = seen.current === changes.value ? [] : [...CATCH_UP_MS];
    seen.current = changes.value;
    async function load() {
      try {
        const data = await fetchJson<View>(path);
        wait = data.status === "finished" ? FINISHED_POLL_MS : Math.max(POLL_MS, POLL_MS_AN_ENTRANT * data.entrants);
        if (wanted) setLoaded({ data, fault: "" });
      } catch (error) {
        if (wanted) setLoaded((last) => ({ data: isPassing(error) ? last.data : undefined, fault: reasonOf(error) }));
      }
      if (wanted) timer = setTimeout(poll, soon.shift() ?? wait);
    }
    function poll() {
      if (document.hidden) timer = setTimeout(poll, POLL_MS);
      else load();
    }
    load();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, changes.value]);
  return loaded;
}

/** The user's part in a tournament: from their situation if it is theirs, and else asked for whenever it has moved on. */
export function useFacts(view: View): Facts | undefined {
  const { id, status, paused, round, in_break, entrants, plan, own } = view;
  const known = situation.value?.tournaments.find((one) => one.id === id);
  const size = Math.min(entrants, CROWD); // It may have become full, or large enough to start.
  const version = JSON.stringify([
    status,
    paused,
    view.rounds && round,
    in_break,
    plan,
    size,
    own?.status,
    own?.sheet.length,
  ]);
  const key = known || !me.value ? null : `${me.value} ${changes.value} ${version}`;
  const asked = useLoaded(key, () => inquire<Facts>(`tournament ${id}`));
  useEffect(() => void (known && refreshSituation()), [version]);
  const latest = useRef<Facts | undefined>(undefined);
  latest.current = known ?? asked.data ?? (asked.fault ? undefined : latest.current);
  return latest.current;
}
