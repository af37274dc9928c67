/** Asks for a game's review, and looks again until it is done or cannot be had. */

import { useEffect, useState } from "preact/hooks";
import { fetchJson } from "../hall/loading";
import { reasonOf } from "../hall/news";
import { isPassing } from "../xmpp/stanzas";
import type { Progress } from "./model";

const POLL_MS = 1500;

async function load(path: string): Promise<Progress> {
  const progress = await fetchJson<Progress>(`/archive/${path}`);
  return progress.state === "unasked" ? fetchJson(`/archive/${path}`, "POST") : progress;
}

/** A review's progress. It is polled while the review waits or the hall is away, and otherwise only on `retry`. */
export function useProgress(path: string) {
  const [answer, setAnswer] = useState<{ progress?: Progress; fault?: string }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let [wanted, timer] = [true, 0];
    const look = () =>
      load(path).then(
        (progress) => {
          if (!wanted) return;
          setAnswer({ progress });
          if (progress.state === "waiting") timer = setTimeout(look, POLL_MS);
        },
        (error) => {
          if (!wanted) return;
          setAnswer({ fault: reasonOf(error) });
          if (isPassing(error)) timer = setTimeout(look, 2 * POLL_MS);
        },
      );
    look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, attempt]);
  function retry() {
    setAnswer({});
    setAttempt(attempt + 1);
  }
  return { ...answer, retry };
}
