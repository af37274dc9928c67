/** The table for a game with no component of its own: the hall's text, and a button for each legal action. */

import { useEffect, useState } from "preact/hooks";
import { act } from "../hall/commands";
import { capital } from "../hall/names";
import { complain } from "../hall/news";
import { myTurn, type State } from "../hall/protocol";
import { look } from "../hall/tables";
import { Match } from "./Match";
import { MoveBox } from "./MoveBox";
import { PlainText } from "./PlainText";
import { PlayerBar } from "./PlayerBar";
import { Ring } from "./Ring";

interface Details {
  text: string;
  actions: string[];
}

export function PlainTable({ state }: { state: State }) {
  const [detailed, setDetailed] = useState<State<Details>>();
  useEffect(() => {
    look<Details>(state.table).then(
      (next) => setDetailed((last) => (last && last.seq > next.seq ? last : next)),
      complain,
    );
  }, [state]);
  const actions = detailed?.seq === state.seq && myTurn(state) ? detailed.view.actions : [];
  return (
    <>
      <section class="stage card" aria-label="The game">
        <PlainText text={detailed?.view.text} />
        <div class="row fill">
          {actions.map((action) => (
            <button key={action} type="button" class="primary" onClick={() => act(state, action)}>
              {capital(action)}
            </button>
          ))}
        </div>
      </section>
      <section class="side card">
        <h1>{capital(state.view.title)}</h1>
        {state.view.players.map((_, seat) => (
          <PlayerBar key={seat} state={state} seat={seat} />
        ))}
        <MoveBox state={state} example="Type an action" />
        {state.view.seats ? <Ring state={state} /> : <Match state={state} />}
      </section>
    </>
  );
}
