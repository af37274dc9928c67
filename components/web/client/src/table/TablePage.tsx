/** A live table: its state in the game's own view, and its talk. */

import { BlocksTable } from "../blocks/BlocksTable";
import type { BlocksView } from "../blocks/view";
import { ChessTable, type ChessView } from "../chess/ChessTable";
import { capital } from "../hall/names";
import { myTurn, type State } from "../hall/protocol";
import { may } from "../hall/rights";
import { states } from "../hall/tables";
import { PokerTable } from "../poker/PokerTable";
import type { PokerState } from "../poker/view";
import { Absent } from "../ui/Absent";
import { Chat } from "../ui/Chat";
import { useTitle } from "../ui/title";
import { WayIn } from "../ui/WayIn";
import { useFollowing } from "./follow";
import { PlainTable } from "./PlainTable";

function Game({ state }: { state: State }) {
  if (state.game === "chess") return <ChessTable state={state as State<ChessView>} />;
  if (state.game === "poker") return <PokerTable state={state as PokerState} />;
  if (state.game === "blocks") return <BlocksTable state={state as State<BlocksView>} />;
  return <PlainTable state={state} />;
}

export function TablePage({ id }: { id: string }) {
  const fault = useFollowing(id);
  const state = states.value.get(id);
  useTitle(state ? `${myTurn(state) ? "Your turn · " : ""}${capital(state.view.title)}` : "Table");
  if (!may("enter") && (state ? state.seat === null : fault))
    return (
      <div class="page card">
        <h1 class="unseen">Table</h1>
        <WayIn reason="This hall is not open to guests" />
      </div>
    );
  if (!state) return <Absent fault={fault} />;
  return (
    <div class="table" data-game={state.game}>
      <Game state={state} />
      <Chat jid={state.room} title="Table talk" table={state.jid} alerts={state.seat !== null} />
    </div>
  );
}
