/** The controls of a cash table or tournament: sit, leave, sit out, rebuy, and for the host add or remove bots. */

import { command } from "../hall/commands";
import type { State } from "../hall/protocol";
import { go, paths } from "../route";
import { me } from "../xmpp/link";
import { Invitation } from "./Invitation";

export function Ring({ state, short = false }: { state: State; short?: boolean }) {
  const { seats = [], host, prizes, bots } = state.view;
  const own = state.seat === null || state.status === "finished" ? null : seats[state.seat];
  const hosting = own && host === me.value && !(prizes && state.status === "playing");
  const button = (words: string, label: string, style?: string) => (
    <button type="button" class={style} onClick={() => command(words, state)}>
      {label}
    </button>
  );
  const leave = async () => (await command("stand", state)) && go("/");
  return (
    <>
      {!(prizes && state.status === "playing") && <Invitation state={state} />}
      <div class="row fill small">
        {own && (own.out ? button("back", "I’m back", "primary") : button("sit out", "Sit out"))}
        {own && !prizes && short && button("rebuy", "Rebuy")}
        {hosting && seats.includes(null) && button("add bot", "Add a bot")}
        {hosting && bots && button("remove bot", "Remove a bot")}
        {own && (
          <button type="button" onClick={leave}>
            Leave
          </button>
        )}
        {!own && state.status !== "waiting" && (
          <a class="button" href={`${paths.game(state.table)}?last`}>
            Replay
          </a>
        )}
      </div>
    </>
  );
}
