/** The controls of a cash table or a sit-and-go, as far as the hall allows each now, and the places that are decided. */

import { act } from "../hall/commands";
import { can, type State } from "../hall/protocol";
import { t, tc } from "../language/text";
import { go } from "../route";
import { AtTable } from "../tournaments/AtTable";
import { Confirm } from "../ui/Confirm";
import { PlayerLink } from "../ui/PlayerLink";
import { Press } from "../ui/Press";
import { type ChipState, chips, countChips } from "./chips";
import { Invitation } from "./Invitation";

/** By a command's words, the label of its button and its place among the others. */
const BUTTONS = {
  "sit out": [() => tc("poker", "Sit out"), "presence"],
  back: [() => t("I’m back"), "presence"],
  rebuy: [(amount: string) => tc("poker button", "Rebuy {amount}", { amount }), "rebuy"],
  "add bot": [() => t("Add a bot"), "add"],
  "remove bot": [() => t("Remove a bot"), "remove"],
} as const;

export type ChipCommand = keyof typeof BUTTONS;

export function ChipButton({ state, words, main = false }: { state: ChipState; words: ChipCommand; main?: boolean }) {
  const [label, place] = BUTTONS[words];
  return (
    <Press class={main ? "primary" : place} onPress={() => act(state, words)}>
      {label(chips(state.view.hall.rebuy ?? 0))}
    </Press>
  );
}

/** Whoever forfeits stays on the page, which then tells them their place. */
export function Leave({ state }: { state: State }) {
  if ((state.view.prizes || state.view.tournament) && state.status === "playing") {
    const question = state.view.tournament
      ? t("Leave the tournament? You take the lowest place that is left, and cannot come back.")
      : t("Leave the sit-and-go? You take the lowest place that is left, and cannot come back.");
    return (
      <Confirm question={question} yes={t("Yes, forfeit")} onConfirm={() => act(state, "stand")}>
        {tc("a table", "Leave")}
      </Confirm>
    );
  }
  return (
    <Press class="leave" onPress={async () => (await act(state, "stand")) && go("/")}>
      {tc("a table", "Leave")}
    </Press>
  );
}

function Places({ state }: { state: ChipState }) {
  const { places = [] } = state.view.hall;
  if (!places.length) return null;
  return (
    <ul class="listing places" aria-label={tc("in a ranking", "Places")}>
      {places.map(({ player, place, prize }) => (
        <li key={player}>
          <span class="tag">{place}</span>
          <PlayerLink jid={player} />
          {prize > 0 && <strong>{countChips(prize)}</strong>}
        </li>
      ))}
    </ul>
  );
}

/** `elsewhere` names what the game's own view offers: a command, or `sit` for the free seat and its link. */
export function ChipControls({ state, elsewhere = [] }: { state: State; elsewhere?: (string | false | undefined)[] }) {
  const commands = (Object.keys(BUTTONS) as ChipCommand[]).filter((one) => can(state, one) && !elsewhere.includes(one));
  return (
    <>
      <AtTable state={state} />
      <Places state={state as ChipState} />
      {!elsewhere.includes("sit") && <Invitation state={state} />}
      <div class="ring">
        {commands.map((words) => (
          <ChipButton key={words} state={state as ChipState} words={words} />
        ))}
        {can(state, "stand") && !elsewhere.includes("stand") && <Leave state={state} />}
      </div>
    </>
  );
}
