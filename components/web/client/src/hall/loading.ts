/** Loads what a page shows, from the web service or from the arbiter, and tries again after an outage. */

import { useEffect, useState } from "preact/hooks";
import { inLanguage } from "../language/twins";
import { Refusal, SILENCE } from "../xmpp/stanzas";
import { reasonOf } from "./news";
import { epoch } from "./situation";

const RETRY_MS = 3000;
const PATIENCE_MS = 20_000;
/** The conditions of a refusal that time may mend. */
const PASSING = ["unavailable", "limited"];

export interface Loaded<Data> {
  data?: Data;
  fault: string;
}

/**
 * Loads what `key` names, unless that is null. It loads again whenever the hall is back, and keeps trying while the
 * hall is away. What it has loaded stays meanwhile.
 */
export function useLoaded<Data>(key: string | null, load: () => Promise<Data>): Loaded<Data> {
  const [answer, setAnswer] = useState<Loaded<Data> & { key?: string }>({ fault: "" });
  const back = epoch.value;
  useEffect(() => {
    if (key === null) return;
    let [wanted, retry] = [true, 0];
    const attempt = () =>
      load().then(
        (data) => wanted && setAnswer({ key, data, fault: "" }),
        (error) => {
          if (!wanted) return;
          const passing = error instanceof Refusal && PASSING.includes(error.condition);
          setAnswer((last) => ({ ...(passing && last.key === key && last), key, fault: reasonOf(error) }));
          if (passing) retry = setTimeout(attempt, RETRY_MS);
        },
      );
    attempt();
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [key, back]);
  return answer.key === key ? answer : { fault: "" };
}

/** Public records: players, games and leaderboards. */
export const useArchive = <Data>(path: string) => useLoaded(path, () => fetchJson<Data>(`/archive/${path}`));

export async function fetchJson<Data>(path: string, method = "GET"): Promise<Data> {
  const silence = () => Promise.reject(SILENCE);
  const response = await fetch(inLanguage(path), { method, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(silence);
  if (response.ok) return response.json().catch(silence);
  if (response.status === 429 && method === "POST") throw new Refusal("limited", await response.text().catch(silence));
  // Any other status may be a proxy's, whose page is not for showing.
  if (![400, 404].includes(response.status)) throw SILENCE;
  throw new Refusal("not-found", await response.text().catch(silence));
}
