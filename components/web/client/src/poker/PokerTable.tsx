/** A live poker table. */

import { EveningLink } from "../evening/lazily";
import { act } from "../hall/commands";
import { can } from "../hall/protocol";
import { HomePanel } from "../home/HomePanel";
import { capital } from "../language/formats";
import { t, tc, tn } from "../language/text";
import { local } from "../language/twins";
import { paths } from "../route";
import { ChipControls } from "../table/ChipControls";
import { chips } from "../table/chips";
import { LOW_MS, useTimer } from "../table/clock";
import { Invitation } from "../table/Invitation";
import { me } from "../xmpp/link";
import { Betting } from "./Betting";
import { sayCard } from "./Card";
import { Drawing } from "./Drawing";
import { Felt } from "./Felt";
import { HandLog } from "./HandLog";
import { OffTurn, wayToPlay } from "./OffTurn";
import { Stakes } from "./Stakes";
import { sittersOfTable } from "./seats";
import { standing } from "./standing";
import { tellAward } from "./story";
import { Verified } from "./Verified";
import type { PokerState } from "./view";

function TurnTimer({ state }: { state: PokerState }) {
  const timer = useTimer(state, "turn");
  if (!timer) return null;
  const { left, whole } = timer;
  return (
    <span
      role="timer"
      aria-label={t("Time left")}
      class={left < LOW_MS ? "fuse low" : "fuse"}
      style={{ "--left": `${Math.min(100, (100 * left) / whole)}%` }}
    >
      {tc("seconds", "{count} s", { count: Math.ceil(left / 1000) })}
    </span>
  );
}

/** What a screen reader is told: the user's turn and the end of a hand, but not each turn of the others. */
function announce(state: PokerState): string {
  const { view } = state;
  if (view.hall.asked) {
    const facts = { cards: view.hole.map(sayCard).join(", "), pot: view.pot };
    if (!view.board.length) return t("Your turn. You hold {cards}. The pot is {pot}.", facts);
    const board = view.board.map(sayCard).join(", ");
    // Translators: read aloud. In poker, the board is the cards that all players share.
    return t("Your turn. You hold {cards}. The board is {board}. The pot is {pot}.", { ...facts, board });
  }
  if (state.turn.length && !wayToPlay(state)) return "";
  const awards = state.status === "waiting" ? [] : view.awards;
  return [...awards.map((award) => `${tellAward(view, award)}.`), standing(state)].join(" ");
}

/** A sit-and-go that is started early pays less than it shows while it waits. */
function tellPrizes(prizes: number[], isWaiting: boolean): string {
  const amounts = prizes.map(chips).join(" / ");
  if (!isWaiting) return tn("Prize {amounts}", "Prizes {amounts}", prizes.length, { amounts });
  return tn("Prize {amounts}, with every seat taken", "Prizes {amounts}, with every seat taken", prizes.length, {
    amounts,
  });
}

function Actions({ state }: { state: PokerState }) {
  const { view } = state;
  const turn = `${view.hand} ${view.history.length}`;
  const onAct = (words: string) => act(state, words);
  if (!view.hall.asked) return <OffTurn state={state} />;
  if (view.legal.includes("discard")) return <Drawing key={turn} hole={view.hole} onAct={onAct} />;
  return <Betting key={turn} view={view} onAct={onAct} />;
}

export function PokerTable({ state }: { state: PokerState }) {
  const { view, seat, status } = state;
  const near = seat ?? Math.max(0, view.players.indexOf(me.value));
  const lastHand = view.outcome ? view.hand : view.hand - 1;
  const hasPlayed = seat !== null || view.players.includes(me.value);
  const inviting = seat !== null && status === "waiting";
  return (
    <>
      <section class="stage" aria-label={t("The game")}>
        <Stakes view={view} ownChips={view.own_chips} closed={status === "finished"} />
        <Felt
          view={view}
          turn={state.turn}
          near={near}
          sitters={sittersOfTable(state)}
          timer={<TurnTimer state={state} />}
        >
          {inviting && <Invitation state={state} />}
        </Felt>
        <div class="actions card">
          <p class="unseen" role="status">
            {announce(state)}
          </p>
          <Actions state={state} />
        </div>
      </section>
      <section class="side card">
        <h1>{capital(local(view, "title"))}</h1>
        {view.prizes && <p class="muted">{tellPrizes(view.prizes, status === "waiting")}</p>}
        <HomePanel state={state} />
        <div class="row spread checks">
          <Verified view={view} ordered />
          {lastHand > 0 && <a href={paths.game(state.table, lastHand)}>{tc("the previous hand", "Last hand")}</a>}
        </div>
        {lastHand > 0 && hasPlayed && <EveningLink id={state.table} />}
        <HandLog view={view} />
        <ChipControls
          state={state}
          elsewhere={[
            wayToPlay(state),
            (seat === null || inviting || can(state, "invite")) && "sit",
            inviting && "stand",
          ]}
        />
      </section>
    </>
  );
}
