/** What a match for three or more adds to the side panel: how full it is, ways to fill it, and the rematch. */

import { useState } from "preact/hooks";
import { can, type State } from "../hall/protocol";
import { InviteDialog } from "../home/dialogs";
import { t } from "../language/text";
import { ChipButton } from "./ChipControls";
import type { ChipState } from "./chips";
import { offersRematch, Rematch } from "./Rematch";

export function ManyPlayers({ state }: { state: State }) {
  const [inviting, setInviting] = useState(false);
  const [table, { players }] = [state as ChipState, state.view];
  if (state.status === "finished") return offersRematch(table) ? <Rematch state={table} /> : null;
  if (state.status !== "waiting") return null;
  return (
    <>
      <p class="tiding" role="status">
        {t("{taken} of {seats} seats taken", { taken: players.filter(Boolean).length, seats: players.length })}
      </p>
      <div class="row fill">
        {can(state, "invite") && (
          <button type="button" onClick={() => setInviting(true)}>
            {t("Invite friends")}
          </button>
        )}
        {can(state, "add bot") && <ChipButton state={table} words="add bot" />}
        {can(state, "remove bot") && <ChipButton state={table} words="remove bot" />}
      </div>
      {inviting && <InviteDialog state={table} onClose={() => setInviting(false)} />}
    </>
  );
}
