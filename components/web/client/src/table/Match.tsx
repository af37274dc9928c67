/** How a match stands, and all that its players can do other than move: offers, resigning and a rematch. */

import { useState } from "preact/hooks";
import { act, command } from "../hall/commands";
import { nameOf, verdict } from "../hall/names";
import { myTurn, type State } from "../hall/protocol";
import { paths } from "../route";
import { Invitation } from "./Invitation";

function standing(state: State): string {
  const { outcome, players } = state.view;
  if (outcome) return verdict(outcome, players);
  if (state.status === "waiting") return "Waiting for an opponent";
  if (state.status === "finished") return "The table has closed";
  return myTurn(state) ? "Your turn" : `${state.turn.map((seat) => nameOf(players[seat])).join(" and ")} to play`;
}

function Offer({ state }: { state: State }) {
  const { offer, players } = state.view;
  if (!offer) return null;
  const own = offer.seat === state.seat;
  return (
    <div class="offer">
      <p>
        {own ? "You offer" : `${nameOf(players[offer.seat])} offers`} a {offer.kind}.
      </p>
      {!own && state.seat !== null && (
        <div class="row fill">
          <button type="button" class="primary" onClick={() => act(state, "accept")}>
            Accept
          </button>
          <button type="button" onClick={() => act(state, "decline")}>
            Decline
          </button>
        </div>
      )}
    </div>
  );
}

/** The Resign button. It takes two presses, since resigning cannot be undone. */
function Resign({ state }: { state: State }) {
  const [asked, setAsked] = useState(false);
  return (
    <button
      type="button"
      class={asked ? "danger" : undefined}
      onBlur={() => setAsked(false)}
      onClick={() => (asked ? command("resign", state) : setAsked(true))}
    >
      {asked ? "Really resign" : "Resign"}
    </button>
  );
}

interface Props {
  state: State;
  /** Whether everyone has moved, so that it is too late to abort. */
  begun: boolean;
  /** Whether the rules allow the user to claim a draw. */
  claimable?: boolean;
}

export function Match({ state, begun, claimable }: Props) {
  const { view, status, seat } = state;
  const button = (words: string, label: string, style?: string) => (
    <button type="button" class={style} onClick={() => command(words, state)}>
      {label}
    </button>
  );
  const playing = seat !== null && status === "playing";
  return (
    <div class="match stack">
      <div role="status" class="stack">
        <p class={view.outcome ? "standing over" : "standing"}>{standing(state)}</p>
        <Offer state={state} />
      </div>
      <Invitation state={state} />
      <div class="row fill">
        {seat !== null && status === "waiting" && button("stand", "Close the table")}
        {playing && !begun && button("abort", "Abort")}
        {playing && begun && !view.ratings && button("takeback", "Takeback")}
        {playing &&
          begun &&
          view.players.length === 2 &&
          (claimable ? button("claim", "Claim a draw") : button("draw", "Draw"))}
        {playing && begun && <Resign state={state} />}
        {playing && view.gone?.some((other) => other !== seat) && button("claim", "Claim the game")}
        {seat !== null && view.outcome && !view.offer && button("rematch", "Rematch", "primary")}
        {view.outcome && (
          <a class="button" href={`${paths.game(state.table)}?last`}>
            Replay
          </a>
        )}
      </div>
    </div>
  );
}
