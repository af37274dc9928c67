/** A live table: gets its state after every (re)connection, and gives it to the game's own view. */

import { useEffect, useState } from "preact/hooks";
import { ChessTable, type ChessView } from "../chess/ChessTable";
import { command } from "../hall/commands";
import { capital } from "../hall/names";
import { reasonOf } from "../hall/news";
import { myTurn, type State } from "../hall/protocol";
import { catchUp, keep, look, states } from "../hall/tables";
import { PokerTable } from "../poker/PokerTable";
import type { PokerView } from "../poker/view";
import { go, here, paths } from "../route";
import { Absent } from "../ui/Absent";
import { Chat } from "../ui/Chat";
import { useTitle } from "../ui/title";
import { stream } from "../xmpp/link";
import { isPassing } from "../xmpp/stanzas";
import { PlainTable } from "./PlainTable";

const RETRY_MS = 3000;
const QUIET_MS = 10_000;

/** Loads a table's state, and has its updates sent to this device if the user sits there. `?sit` takes a seat. */
async function arrive(id: string): Promise<void> {
  const state = await look(id);
  keep(state);
  const invited = here.peek().searchParams.has("sit");
  if (invited) go(paths.table(id), { replace: true });
  if (state.status === "finished") return;
  if (state.seat !== null) await command(`board ${id}`, state);
  else if (invited) await command("sit", state);
}

function Game({ state }: { state: State }) {
  if (state.game === "chess") return <ChessTable state={state as State<ChessView>} />;
  if (state.game === "poker") return <PokerTable state={state as State<PokerView>} />;
  return <PlainTable state={state} />;
}

export function TablePage({ id }: { id: string }) {
  const [fault, setFault] = useState("");
  const [attempt, setAttempt] = useState(0);
  const [state, open] = [states.value.get(id), stream.value];
  useEffect(() => {
    if (!open) return;
    let retry: number | undefined;
    arrive(id).catch((error) => {
      setFault(reasonOf(error));
      if (isPassing(error)) retry = setTimeout(() => setAttempt(attempt + 1), RETRY_MS);
    });
    return () => clearTimeout(retry);
  }, [id, open, attempt]);
  useEffect(() => {
    if (!open || !state || state.status === "finished") return;
    // A failure is left to the next try.
    const timer = setInterval(() => document.hidden || catchUp(id).catch(() => {}), QUIET_MS);
    return () => clearInterval(timer);
  }, [id, open, state]);
  useTitle(state ? `${myTurn(state) ? "Your turn · " : ""}${capital(state.view.title)}` : "Table");
  if (!state) return <Absent fault={fault} />;
  return (
    <div class="table" data-game={state.game}>
      <Game state={state} />
      <Chat jid={state.room} title="Table talk" />
    </div>
  );
}
