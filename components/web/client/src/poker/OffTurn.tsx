/**
 * The panel while it is not the user's turn. Each button has a place of its own in the top row. The bottom row is left
 * to the buttons of a turn, so a turn that arrives puts none of them under a finger that is on its way here.
 */

import { act } from "../hall/commands";
import { can } from "../hall/protocol";
import { may } from "../hall/rights";
import { HostsButton, hostsWay } from "../home/HomePanel";
import { t, tc, tn } from "../language/text";
import { paths } from "../route";
import { ChipButton, type ChipCommand, Leave } from "../table/ChipControls";
import { Invitation } from "../table/Invitation";
import { offersRematch, Rematch } from "../table/Rematch";
import { Press } from "../ui/Press";
import { isOver, isRemoved, standing } from "./standing";
import type { HandView, PokerState } from "./view";
import { Winners } from "./Winners";

/** The panel has room for so many lines of a result. */
const MOST_AWARDS = 3;
const AHEAD: Record<string, string> = {
  // Translators: chosen ahead of one's turn: check, or else fold. Each of its two lines has room for 9 letters.
  "check/fold": tc("poker button", "Check/fold"),
  // Translators: chosen ahead of one's turn: call a bet of any size.
  "call any": tc("poker button", "Call any"),
};

/** The command that would get the user playing, if they are not. */
export function wayToPlay(state: PokerState): ChipCommand | undefined {
  const { view, seat, status } = state;
  if (seat !== null && view.hall.out[seat] === "broke" && can(state, "rebuy")) return "rebuy";
  if (can(state, "back")) return "back";
  return status === "waiting" && can(state, "add bot") && !view.hall.home ? "add bot" : undefined;
}

function Middle({ state }: { state: PokerState }) {
  const [words, hosts] = [wayToPlay(state), hostsWay(state)];
  if (hosts && !words) return <HostsButton state={state} words={hosts} />;
  if (words) return <ChipButton key={words} state={state} words={words} main />;
  if (can(state, "sit") && !isRemoved(state)) return <Invitation state={state} />;
  if (offersRematch(state)) return <Rematch state={state} />;
  if (isOver(state)) {
    const { tournament } = state.view;
    return (
      <a class="button primary" href={tournament ? paths.tournament(tournament) : "/"}>
        {tournament ? t("Standings") : may("play") ? t("New game") : t("To the lobby")}
      </a>
    );
  }
  if (state.seat === null) return <p class="muted">{tc("the user is a spectator", "Watching")}</p>;
  if (state.status !== "playing" || !state.view.outcome || !state.view.hall.asides.includes("show")) return null;
  return <Press onPress={() => act(state, "show")}>{tc("poker button", "Show cards")}</Press>;
}

function Result({ view }: { view: HandView }) {
  if (view.awards.length <= MOST_AWARDS) return <Winners view={view} />;
  return (
    <p class="won">
      {tn(
        "The chips are paid in {count} share. The log has each.",
        "The chips are paid in {count} shares. The log has each.",
        view.awards.length,
      )}
    </p>
  );
}

export function OffTurn({ state }: { state: PokerState }) {
  const { ahead, kept } = state.view.hall;
  return (
    <div class="off-turn">
      {ahead.map((words) => (
        <Press
          key={words}
          class="ahead"
          data-words={words}
          aria-pressed={words === kept}
          onPress={() => act(state, words === kept ? "cancel action" : words)}
        >
          {AHEAD[words] ?? words}
        </Press>
      ))}
      <div class="way">
        <Middle state={state} />
      </div>
      {state.status === "waiting" && can(state, "stand") && <Leave state={state} />}
      <div class="told">
        {state.status !== "waiting" && <Result view={state.view} />}
        <p class={isOver(state) ? "ending" : undefined}>{standing(state)}</p>
      </div>
    </div>
  );
}
