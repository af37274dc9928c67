/** Fetches public records (players, games and leaderboards) from the web service, over HTTP. */

import { useEffect, useState } from "preact/hooks";
import { reasonOf } from "../hall/news";

export function useArchive<Data>(path: string): { data?: Data; fault: string } {
  const [answer, setAnswer] = useState<{ data?: Data; fault: string }>({ fault: "" });
  useEffect(() => {
    const asking = new AbortController();
    fetch(`/archive/${path}`, { signal: asking.signal })
      .then(async (response) =>
        response.ok ? { data: await response.json(), fault: "" } : { fault: await response.text() },
      )
      .then(setAnswer, (error) => asking.signal.aborted || setAnswer({ fault: reasonOf(error) }));
    return () => asking.abort();
  }, [path]);
  return answer;
}

export const writeDay = (seconds: number) =>
  new Date(1000 * seconds).toLocaleDateString(undefined, { dateStyle: "medium" });
