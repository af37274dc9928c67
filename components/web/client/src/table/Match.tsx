/** How a match stands, and all that its players can do other than move. The hall says which of that is allowed. */

import type { ComponentChildren } from "preact";
import { act } from "../hall/commands";
import { nameOf, namesOf } from "../hall/names";
import { can, myTurn, type State } from "../hall/protocol";
import { may } from "../hall/rights";
import { verdict } from "../hall/verdict";
import { t, tc, tn } from "../language/text";
import { paths } from "../route";
import { AtTable } from "../tournaments/AtTable";
import { Confirm } from "../ui/Confirm";
import { Press } from "../ui/Press";
import { useTimer, writeWait } from "./clock";
import { Invitation } from "./Invitation";
import { matchNews, sayOffer } from "./matchNews";

export const isForMany = (state: State) => state.view.players.length > 2;

export function Match({ state, children }: { state: State; children?: ComponentChildren }) {
  return (
    <div class="match stack">
      <AtTable state={state} />
      <div role="status" class="stack">
        <p class={state.view.outcome ? "standing over" : "standing"}>{standing(state)}</p>
        {matchNews(state).map((sentence) => (
          <p key={sentence} class="tiding">
            {sentence}
          </p>
        ))}
        <Offer state={state} />
      </div>
      <Absence state={state} />
      {children}
      <Invitation state={state} />
      <Closing state={state} />
      <Commands state={state} />
    </div>
  );
}

function standing(state: State): string {
  const { outcome, players, clocks } = state.view;
  if (outcome) return verdict(outcome, players);
  if (state.status === "finished") return t("The table has closed");
  if (state.unsure) return clocks ? t("Out of touch: the clocks are not known") : t("Out of touch with the table");
  if (state.status === "waiting") return players.length > 2 ? t("Waiting for players") : t("Waiting for an opponent");
  if (myTurn(state)) return t("Your turn");
  const names = namesOf(state.turn.map((seat) => players[seat]));
  // Translators: whose turn it is. In some games several players move at once.
  return tn("{names} to play", "{names} to play", state.turn.length, { names });
}

function Offer({ state }: { state: State }) {
  const { offer, players } = state.view;
  if (!offer || (offer.kind === "rematch" && !may("play"))) return null;
  return (
    <div key={offer.kind} class="offer">
      <p>{sayOffer(state, offer)}</p>
      {offer.waiting && (
        <p>{t("Yet to agree: {names}.", { names: namesOf(offer.waiting.map((seat) => players[seat])) })}</p>
      )}
      {can(state, "accept") && (
        <div class="row fill">
          <Press class="primary" onPress={() => act(state, `accept ${offer.kind}`)}>
            {t("Accept")}
          </Press>
          <Press onPress={() => act(state, `decline ${offer.kind}`)}>{t("Decline")}</Press>
        </div>
      )}
    </div>
  );
}

/** The wait for an opponent who has left, and then the claim. While the game can be aborted, a claim only does that. */
function Absence({ state }: { state: State }) {
  const timer = useTimer(state, "claim");
  if (!timer || timer.seat === null || timer.seat === state.seat || state.seat === null) return null;
  if (can(state, "abort")) return null;
  const [name, time] = [nameOf(state.view.players[timer.seat]), writeWait(timer.left)];
  return can(state, "claim") ? (
    <div class="offer" role="status">
      <p>{t("{name} has not come back.", { name })}</p>
      <Press class="primary" onPress={() => act(state, "claim")}>
        {/* Translators: take the win, since the opponent has left. */}
        {isForMany(state) ? t("Play on without them") : t("Claim the game")}
      </Press>
    </div>
  ) : (
    <p class="offer" role="timer">
      {isForMany(state)
        ? t("{name} has left. You can play on without them in {time}.", { name, time })
        : t("{name} has left. You can claim the game in {time}.", { name, time })}
    </p>
  );
}

function Closing({ state }: { state: State }) {
  const timer = useTimer(state, "close");
  if (!timer) return null;
  return <p class="tiding">{t("If nobody comes, the table closes in {time}.", { time: writeWait(timer.left) })}</p>;
}

function Commands({ state }: { state: State }) {
  const { offer, outcome, hall } = state.view;
  // To make the offer that the opponent has made is to accept it, which `Offer` has a button for.
  const button = (words: string, label: string, style?: string) =>
    can(state, words) &&
    words !== offer?.kind && (
      <Press key={words} class={style} onPress={() => act(state, words)}>
        {label}
      </Press>
    );
  return (
    <div class="row fill">
      {button("stand", isForMany(state) ? tc("a table", "Leave") : t("Close the table"))}
      {/* Translators: a button that halves one's clock, for an extra point in an arena. */}
      {button("berserk", t("Berserk"))}
      {button("abort", tc("call a game off", "Abort"))}
      {button("takeback", tc("ask to take a move back", "Takeback"))}
      {button("draw", tc("offer a draw", "Draw"))}
      {!hall.timers.some(({ kind }) => kind === "claim") && button("claim", t("Claim a draw"))}
      {can(state, "resign") && (
        <Confirm
          key="resign"
          question={t("Give up the game?")}
          yes={t("Yes, resign")}
          onConfirm={() => act(state, "resign")}
        >
          {t("Resign")}
        </Confirm>
      )}
      {may("play") && button("rematch", t("Rematch"), "primary")}
      {outcome && <LookBack state={state} />}
    </div>
  );
}

/** Chess goes straight to its review. The page of any other game offers one if the hall has it. */
function LookBack({ state: { game, table, view } }: { state: State }) {
  return game === "chess" && !("variant" in view) && view.outcome?.scores.length ? (
    <a class="button" href={paths.review(table)}>
      {tc("analyse a finished game", "Review")}
    </a>
  ) : (
    <a class="button" href={`${paths.game(table)}?last`}>
      {tc("step through a finished game", "Replay")}
    </a>
  );
}
