/** A home game's part of a table's side panel: whose chips they are, the host's controls, and the summary. */

import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { act } from "../hall/commands";
import { nameOf } from "../hall/names";
import { tell } from "../hall/news";
import { can, type TableNews } from "../hall/protocol";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import type { ChipState } from "../table/chips";
import { useTimer, writeWait } from "../table/clock";
import { Confirm } from "../ui/Confirm";
import { Press } from "../ui/Press";
import { me } from "../xmpp/link";
import { type DialogProps, InviteDialog, PlayersDialog, SoFarDialog, StakesDialog } from "./dialogs";
import { NightSummary } from "./NightSummary";
import { endedNight, noteEndedNight } from "./night";

/** The news that nothing else on the page would draw the eye to. */
function sayNews({ kind, player, facts }: TableNews, isHost: boolean): string {
  const isOwn = player === me.value;
  if (kind === "stakes")
    return t("From the next hand the table plays {title}.", { title: String(local(facts, "title")) });
  // Translators: "that" is the new stakes, and "coming back" is the button "I’m back".
  if (kind === "stakes-to-agree" && !isHost) return t("You sit out until you agree to that, by coming back.");
  if (kind === "new-host")
    return isOwn ? t("You are now the host.") : t("{name} is now the host.", { name: nameOf(player) });
  if (kind === "removing" && isOwn) return t("The host removes you from the table once this hand is over.");
  return "";
}

interface OpenerProps {
  state: ChipState;
  label: string;
  Shown: ComponentType<DialogProps>;
  main?: boolean;
}

function Opener({ state, label, Shown, main }: OpenerProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={main ? "primary" : undefined} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && <Shown state={state} onClose={() => setOpen(false)} />}
    </>
  );
}

/** What the host would do next, while no hand is in play. */
export function hostsWay(state: ChipState): "resume table" | "start now" | undefined {
  if (state.turn.length) return undefined;
  return (["start now", "resume table"] as const).find((words) => can(state, words));
}

export function HostsButton({ state, words }: { state: ChipState; words: "resume table" | "start now" }) {
  return (
    <Press key={words} class="primary" onPress={() => act(state, words)}>
      {words === "start now" ? t("Start now") : t("Resume")}
    </Press>
  );
}

function Status({ state }: { state: ChipState }) {
  const timer = useTimer(state, "resume");
  if (timer) return <p class="tiding">{t("Paused. Play goes on in {time}.", { time: writeWait(timer.left) })}</p>;
  if (state.view.hall.home?.ending) return <p class="tiding">{t("This is the night’s last hand.")}</p>;
  return state.view.paused ? <p class="tiding">{t("The table pauses after this hand.")}</p> : null;
}

function tellEnding({ view, status }: ChipState): string {
  if (view.prizes && status === "waiting") return t("The table closes, and everyone gets their fee back.");
  if (view.prizes) return t("Any hand is finished first, and the prizes are shared by what each stack is worth.");
  if (view.own_chips) return t("Any hand is finished first, and the table closes.");
  return t("Any hand is finished first, and everyone leaves with their chips.");
}

function Controls({ state }: { state: ChipState }) {
  // Translators: a night is an evening of poker among friends, at a table with a host.
  const question = `${t("End the night?")} ${tellEnding(state)}`;
  return (
    <div class="ring hosting">
      {can(state, "invite") && (
        <Opener state={state} label={t("Invite")} Shown={InviteDialog} main={state.status === "waiting"} />
      )}
      {can(state, "stakes") && <Opener state={state} label={t("Stakes")} Shown={StakesDialog} />}
      {can(state, "kick") && <Opener state={state} label={t("Players")} Shown={PlayersDialog} />}
      {can(state, "pause table") && <Press onPress={() => act(state, "pause table")}>{tc("button", "Pause")}</Press>}
      {can(state, "resume table") && (hostsWay(state) !== "resume table" || state.view.hall.out[state.seat ?? 0]) && (
        <Press onPress={() => act(state, "resume table")}>{t("Resume")}</Press>
      )}
      <Opener state={state} label={t("Summary")} Shown={SoFarDialog} />
      {can(state, "end night") && (
        <Confirm question={question} yes={t("Yes, end it")} onConfirm={() => act(state, "end night")}>
          {t("End night")}
        </Confirm>
      )}
    </div>
  );
}

export function HomePanel({ state }: { state: ChipState }) {
  const { view, table, seq, status } = state;
  const isHost = view.host === me.value;
  useEffect(() => {
    const told = view.hall.news.map((news) => sayNews(news, isHost)).filter(Boolean);
    if (told.length) tell(told.join(" "));
  }, [table, seq]);
  const isSeen = endedNight.value?.table === table;
  useEffect(() => {
    if (isSeen) noteEndedNight(null);
  }, [isSeen]);
  const { home } = view.hall;
  const host =
    home &&
    status !== "finished" &&
    (isHost ? t("You are the host.") : t("The host is {name}.", { name: nameOf(view.host) }));
  const about = [host, view.own_chips && t("The chips are free, and no wallet changes.")].filter(Boolean).join(" ");
  return (
    <>
      {about && <p class="muted about-home">{about}</p>}
      {home?.summary && (
        <section class="summary" aria-label={t("The night’s summary")}>
          <h2>{t("The night’s summary")}</h2>
          <NightSummary summary={home.summary} />
        </section>
      )}
      {home && status !== "finished" && (
        <>
          <Status state={state} />
          <Controls state={state} />
        </>
      )}
    </>
  );
}
