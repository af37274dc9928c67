/** Keeps the state of the table on screen current: loads it, looks again when it is quiet, and outlasts an outage. */

import { useEffect, useState } from "preact/hooks";
import { act, actIq } from "../hall/commands";
import { reasonOf } from "../hall/news";
import { silent } from "../hall/situation";
import { askAround, catchUp, distrust, states } from "../hall/tables";
import { go, here, paths } from "../route";
import { stream } from "../xmpp/link";
import { isPassing } from "../xmpp/stanzas";

const RETRY_MS = 2000;
const QUIET_MS = 10_000;

/** Follows a table while the component is on the page. Returns why it could not be loaded, if it could not. */
export function useFollowing(id: string): string {
  const [fault, setFault] = useState("");
  const [attempt, setAttempt] = useState(0);
  const loadAgain = () => setAttempt((count) => count + 1);
  const [state, open, isSilent] = [states.value.get(id), stream.value, silent.value];

  useEffect(() => {
    // With shards a table may outlive the lobby. Its own answer then ends the doubt.
    if (!open || isSilent) distrust(id);
    if (!open) return;
    let [wanted, retry]: [boolean, number?] = [true];
    arrive(id, () => wanted).catch((error) => {
      if (!wanted) return;
      setFault(reasonOf(error));
      if (!isPassing(error)) return;
      distrust(id);
      retry = setTimeout(loadAgain, RETRY_MS);
    });
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [id, open, isSilent, attempt]);

  useEffect(() => {
    if (!open || !state || (state.status === "finished" && !state.unsure)) return;
    const check = () => document.hidden || catchUp(id).catch((error) => isPassing(error) && loadAgain());
    const timer = setInterval(check, QUIET_MS);
    addEventListener("visibilitychange", check); // A device that has slept has not counted the time.
    return () => {
      clearInterval(timer);
      removeEventListener("visibilitychange", check);
    };
  }, [id, open, state]);

  return fault;
}

/** Loads a table's state, and has its updates sent to this device if the user sits there. `?sit` takes a seat. */
async function arrive(id: string, isWanted: () => boolean): Promise<void> {
  const state = await catchUp(id);
  if (!isWanted()) return;
  const invited = here.peek().searchParams.has("sit");
  if (invited) go(paths.table(id), { replace: true });
  if (state.status === "finished") return;
  if (state.seat !== null) await askAround(id, (to) => actIq(to, `board ${id}`));
  else if (invited) await act(state, "sit");
}
