/** The table for a game with no component of its own: the hall's text, and a button for each legal action. */

import { useEffect, useState } from "preact/hooks";
import { act, onItsWay } from "../hall/commands";
import { myTurn, type State } from "../hall/protocol";
import { epoch } from "../hall/situation";
import { keep, look } from "../hall/tables";
import { capital } from "../language/formats";
import { t } from "../language/text";
import { local } from "../language/twins";
import { Press } from "../ui/Press";
import { ChipControls } from "./ChipControls";
import { ManyPlayers } from "./ManyPlayers";
import { isForMany, Match } from "./Match";
import { MoveBox } from "./MoveBox";
import { PlainText } from "./PlainText";
import { PlayerBar } from "./PlayerBar";

interface Details {
  text: string;
  actions: string[];
}

/** The text and the actions, which updates lack. Until those of this state come, they are of an older one. */
function useDetailed(state: State): State<Details> | undefined {
  const [detailed, setDetailed] = useState<State<Details>>();
  const lacking = detailed?.seq !== state.seq || detailed.seat !== state.seat;
  useEffect(() => {
    if (!lacking) return;
    look<Details>(state.table).then(
      (found) => {
        setDetailed((last) => (last && last.seq > found.seq ? last : found));
        if (found.seq > state.seq) keep(found);
      },
      () => {}, // The table's page tells of the fault, and its next state brings another try.
    );
  }, [state, epoch.value]);
  return detailed;
}

export function PlainTable({ state }: { state: State }) {
  const detailed = useDetailed(state);
  const answered = onItsWay.value.some((sent) => sent.state.table === state.table && sent.state.seq === state.seq);
  const actions = detailed?.seq === state.seq && myTurn(state) ? detailed.view.actions : [];
  return (
    <>
      <section class="stage card" aria-label={t("The game")}>
        <PlainText text={detailed?.view.text} />
        <div class="row fill choices">
          {actions.map((action) => (
            <Press
              key={action}
              class="primary"
              onPress={() => answered || act(state, action)}
              {...(answered && { "aria-disabled": true })}
            >
              {capital(action)}
            </Press>
          ))}
        </div>
      </section>
      <section class="side card">
        <h1>{capital(local(state.view, "title"))}</h1>
        {state.view.players.map((_, seat) => (
          <PlayerBar key={seat} state={state} seat={seat} />
        ))}
        <MoveBox state={state} example={t("Type an action")} />
        {state.view.seats ? (
          <ChipControls state={state} />
        ) : (
          <Match state={state}>{isForMany(state) && <ManyPlayers state={state} />}</Match>
        )}
      </section>
    </>
  );
}
