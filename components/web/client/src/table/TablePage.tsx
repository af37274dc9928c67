/** A live table: its state in the game's own view, and its talk. */

import { BlocksTable } from "../blocks/BlocksTable";
import type { BlocksView } from "../blocks/view";
import { ChessTable, type ChessView } from "../chess/ChessTable";
import { myTurn, type State } from "../hall/protocol";
import { may } from "../hall/rights";
import { states } from "../hall/tables";
import { capital } from "../language/formats";
import { t } from "../language/text";
import { local } from "../language/twins";
import { PokerTable } from "../poker/PokerTable";
import type { PokerState } from "../poker/view";
import { Chat } from "../ui/Chat";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/title";
import { WayIn } from "../ui/WayIn";
import { useFollowing } from "./follow";
import { PlainTable } from "./PlainTable";
import { Withheld } from "./Withheld";

function Game({ state }: { state: State }) {
  if (state.game === "chess") return <ChessTable state={state as State<ChessView>} />;
  if (state.game === "poker") return <PokerTable state={state as PokerState} />;
  if (state.game === "blocks") return <BlocksTable state={state as State<BlocksView>} />;
  return <PlainTable state={state} />;
}

function titleOf(state: State): string {
  const title = capital(local(state.view, "title"));
  return myTurn(state) ? `${t("Your turn")} · ${title}` : title;
}

export function TablePage({ id }: { id: string }) {
  const fault = useFollowing(id);
  const state = states.value.get(id);
  useTitle(state ? titleOf(state) : t("Table"));
  if (!may("enter") && (state ? state.seat === null : fault))
    return (
      <div class="page card">
        <h1 class="unseen">{t("Table")}</h1>
        <WayIn reason={t("This hall is not open to guests")} />
      </div>
    );
  if (!state) return <Placeholder fault={fault} />;
  return (
    <>
      <Withheld state={state} />
      <div class="table" data-game={state.game}>
        <Game state={state} />
        {/* Translators: the chat at a table. */}
        <Chat jid={state.room} title={t("Table talk")} table={state.jid} alerts={state.seat !== null} />
      </div>
    </>
  );
}
