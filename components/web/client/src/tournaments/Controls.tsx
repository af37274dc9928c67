/** The organiser's controls, as far as the hall would take each now. */

import { useState } from "preact/hooks";
import { command, request } from "../hall/commands";
import { refresh } from "../hall/listings";
import { fetchJson, useLoaded } from "../hall/loading";
import { nameOf } from "../hall/names";
import { tell } from "../hall/news";
import { readNotice } from "../hall/protocol";
import { t, tc, tn } from "../language/text";
import { paths } from "../route";
import { CommandDialog } from "../ui/CommandDialog";
import { Confirm } from "../ui/Confirm";
import { Press } from "../ui/Press";
import type { Game, Player, View } from "./model";
import { TournamentDialog } from "./TournamentDialog";
import { RESULTS } from "./words";

interface DialogProps {
  view: View;
  onClose(): void;
}

const CORRECTIONS = ["first", "draw", "second", "first-by-forfeit", "second-by-forfeit", "double-forfeit"];

const answerTo = (words: string) => request(words).then(readNotice);

export function CorrectionDialog({ view, game, onClose }: DialogProps & { game: Game }) {
  const which = `${view.id} round ${game.round} board ${game.board} game ${game.leg}`;
  return (
    <CommandDialog
      title={t("Correct a result")}
      verb={tc("a result", "Correct it")}
      send={(field) => answerTo(`correct result ${which} ${field("result")}`)}
      onClose={onClose}
    >
      <label>
        {t("{first} against {second}", { first: nameOf(game.first.jid), second: nameOf(game.second?.jid) })}
        <select name="result">
          {CORRECTIONS.map((result) => (
            <option key={result} value={result} {...{ defaultSelected: result === game.result }}>
              {RESULTS[result]?.join(": ")}
            </option>
          ))}
        </select>
      </label>
      <p class="muted">{t("The standings follow. Ratings, and the rounds that have been paired, stay as they are.")}</p>
    </CommandDialog>
  );
}

function RemovalDialog({ view: { id }, onClose }: DialogProps) {
  const { data, fault } = useLoaded(id, () => fetchJson<{ players: Player[] }>(`${paths.tournament(id)}.json`));
  const players = data?.players.filter(({ status }) => status === "in" || status === "withdrawn");
  return (
    <CommandDialog
      title={t("Remove a player")}
      verb={t("Remove")}
      send={(field) => answerTo(`remove player ${id} ${field("player")}`)}
      onClose={onClose}
    >
      <label>
        {t("Player")}
        <select name="player" required>
          <option value="">{players ? tc("one player", "Choose one") : fault || t("Loading…")}</option>
          {players?.map(({ jid, rank }) => (
            <option key={jid} value={jid}>
              {rank}. {nameOf(jid)}
            </option>
          ))}
        </select>
      </label>
    </CommandDialog>
  );
}

function BotsDialog({ view: { id }, onClose }: DialogProps) {
  return (
    <CommandDialog
      title={t("Add house bots")}
      verb={t("Add")}
      send={(field) => answerTo(`add bots ${id} ${field("count")}`)}
      onClose={onClose}
    >
      <label>
        {t("How many")}
        <input name="count" type="number" min={1} defaultValue="1" required />
      </label>
    </CommandDialog>
  );
}

function ReadmissionDialog({ view: { id }, onClose }: DialogProps) {
  return (
    <CommandDialog
      title={t("Let a removed player back")}
      verb={tc("one player", "Let them join again")}
      send={(field) => answerTo(`readmit player ${id} ${field("player")}`)}
      onClose={onClose}
    >
      <label>
        {tc("one player", "Their name or address")}
        <input name="player" required autocapitalize="none" />
      </label>
    </CommandDialog>
  );
}

const DIALOGS = {
  "edit tournament": [t("Edit"), TournamentDialog],
  "add bots": [t("Add bots"), BotsDialog],
  "remove player": [t("Remove a player"), RemovalDialog],
  "readmit player": [t("Readmit"), ReadmissionDialog],
} as const;
const PRESSES = {
  start: t("Next round now"),
  "resume tournament": t("Resume"),
  "pause tournament": tc("a tournament", "Pause all"),
};

export function Controls({ view, can }: { view: View; can: string[] }) {
  const [open, setOpen] = useState<keyof typeof DIALOGS | null>(null);
  const send = (words: string, more = "") => command(`${words} ${view.id} ${more}`).then(refresh);
  const stopSeries = async () =>
    (await command(`stop series ${view.id}`)) && tell(tc("a tournament", "It will not be held again."));
  const Opened = open && DIALOGS[open][1];
  const dialog = Opened && <Opened view={view} onClose={() => setOpen(null)} />;
  if (!can.includes("cancel tournament")) return <>{dialog}</>;
  return (
    <>
      {dialog}
      <section class="card controls">
        <h2>{t("Organiser")}</h2>
        <div class="row fill small">
          {view.status === "waiting" && can.includes("start") && (
            <Confirm
              class="primary"
              question={tn("Start now, with {count} player?", "Start now, with {count} players?", view.entrants)}
              yes={t("Yes, start")}
              onConfirm={() => send("start")}
            >
              {t("Start now")}
            </Confirm>
          )}
          {Object.entries(PRESSES)
            .filter(([words]) => can.includes(words) && (words !== "start" || view.in_break))
            .map(([words, label]) => (
              <Press
                key={words}
                class={words === "pause tournament" ? undefined : "primary"}
                onPress={() => send(words)}
              >
                {label}
              </Press>
            ))}
          {(Object.keys(DIALOGS) as (keyof typeof DIALOGS)[])
            .filter((words) => can.includes(words) && (words !== "remove player" || view.entrants > 0))
            .map((words) => (
              <button key={words} type="button" onClick={() => setOpen(words)}>
                {DIALOGS[words][0]}
              </button>
            ))}
          {can.includes("end tournament") && (
            <Confirm
              question={
                view.format === "arena"
                  ? tc("a tournament", "End it with the games in play?")
                  : t("Make round {number} the last?", { number: view.round })
              }
              yes={t("Yes, end it")}
              onConfirm={() => send("end tournament", "confirm")}
            >
              {t("End early")}
            </Confirm>
          )}
          {can.includes("stop series") && (
            <Confirm
              question={tc("a tournament", "Make this one the last?")}
              yes={t("Yes, stop")}
              onConfirm={() => stopSeries().then(refresh)}
            >
              {t("Stop repeating")}
            </Confirm>
          )}
          <Confirm
            question={view.plan.fee ? t("Call it off for everyone? The fees go back.") : t("Call it off for everyone?")}
            yes={t("Yes, call it off")}
            onConfirm={() => send("cancel tournament", "confirm")}
          >
            {tc("a tournament", "Call off")}
          </Confirm>
        </div>
        {view.status === "waiting" && view.entrants < 2 && (
          <p class="muted">
            {t("Share its link: it takes two players to start.")}{" "}
            {can.includes("join") && t("To play yourself, join it too.")}
          </p>
        )}
      </section>
    </>
  );
}
