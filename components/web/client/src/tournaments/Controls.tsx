/** The organiser's controls, as far as the hall would take each now. */

import { useState } from "preact/hooks";
import { command, request } from "../hall/commands";
import { refresh } from "../hall/listings";
import { nameOf } from "../hall/names";
import { tell } from "../hall/news";
import { readNotice } from "../hall/protocol";
import { fetchJson, useLoaded } from "../pages/archive";
import { paths } from "../route";
import { CommandDialog } from "../ui/CommandDialog";
import { Confirm } from "../ui/Confirm";
import { Press } from "../ui/Press";
import type { Game, Player, View } from "./model";
import { TournamentDialog } from "./TournamentDialog";
import { counted, RESULTS } from "./words";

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
      title="Correct a result"
      verb="Correct it"
      send={(field) => answerTo(`correct result ${which} ${field("result")}`)}
      onClose={onClose}
    >
      <label>
        {nameOf(game.first.jid)} against {nameOf(game.second?.jid)}
        <select name="result">
          {CORRECTIONS.map((result) => (
            <option key={result} value={result} {...{ defaultSelected: result === game.result }}>
              {RESULTS[result]?.join(": ")}
            </option>
          ))}
        </select>
      </label>
      <p class="muted">The standings follow. Ratings, and the rounds that have been paired, stay as they are.</p>
    </CommandDialog>
  );
}

function RemovalDialog({ view: { id }, onClose }: DialogProps) {
  const { data, fault } = useLoaded(id, () => fetchJson<{ players: Player[] }>(`${paths.tournament(id)}.json`));
  const players = data?.players.filter(({ status }) => status === "in" || status === "withdrawn");
  return (
    <CommandDialog
      title="Remove a player"
      verb="Remove"
      send={(field) => answerTo(`remove player ${id} ${field("player")}`)}
      onClose={onClose}
    >
      <label>
        Player
        <select name="player" required>
          <option value="">{players ? "Choose one" : fault || "Loading…"}</option>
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
      title="Add house bots"
      verb="Add"
      send={(field) => answerTo(`add bots ${id} ${field("count")}`)}
      onClose={onClose}
    >
      <label>
        How many
        <input name="count" type="number" min={1} defaultValue="1" required />
      </label>
    </CommandDialog>
  );
}

function ReadmissionDialog({ view: { id }, onClose }: DialogProps) {
  return (
    <CommandDialog
      title="Let a removed player back"
      verb="Let them join again"
      send={(field) => answerTo(`readmit player ${id} ${field("player")}`)}
      onClose={onClose}
    >
      <label>
        Their name or address
        <input name="player" required autocapitalize="none" />
      </label>
    </CommandDialog>
  );
}

const DIALOGS = {
  "edit tournament": ["Edit", TournamentDialog],
  "add bots": ["Add bots", BotsDialog],
  "remove player": ["Remove a player", RemovalDialog],
  "readmit player": ["Readmit", ReadmissionDialog],
} as const;
const PRESSES = { start: "Next round now", "resume tournament": "Resume", "pause tournament": "Pause all" };

export function Controls({ view, can }: { view: View; can: string[] }) {
  const [open, setOpen] = useState<keyof typeof DIALOGS | null>(null);
  const send = (words: string, more = "") => command(`${words} ${view.id} ${more}`).then(refresh);
  const stopSeries = async () => (await command(`stop series ${view.id}`)) && tell("It will not be held again.");
  const Opened = open && DIALOGS[open][1];
  const dialog = Opened && <Opened view={view} onClose={() => setOpen(null)} />;
  if (!can.includes("cancel tournament")) return <>{dialog}</>;
  return (
    <>
      {dialog}
      <section class="card controls">
        <h2>Organiser</h2>
        <div class="row fill small">
          {view.status === "waiting" && can.includes("start") && (
            <Confirm
              class="primary"
              question={`Start now, with ${counted(view.entrants, "player")}?`}
              yes="Yes, start"
              onConfirm={() => send("start")}
            >
              Start now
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
                view.format === "arena" ? "End it with the games in play?" : `Make round ${view.round} the last?`
              }
              yes="Yes, end it"
              onConfirm={() => send("end tournament", "confirm")}
            >
              End early
            </Confirm>
          )}
          {can.includes("stop series") && (
            <Confirm question="Make this one the last?" yes="Yes, stop" onConfirm={() => stopSeries().then(refresh)}>
              Stop repeating
            </Confirm>
          )}
          <Confirm
            question={`Call it off for everyone?${view.plan.fee ? " The fees go back." : ""}`}
            yes="Yes, call it off"
            onConfirm={() => send("cancel tournament", "confirm")}
          >
            Call off
          </Confirm>
        </div>
        {view.status === "waiting" && view.entrants < 2 && (
          <p class="muted">
            Share its link: it takes two players to start.{can.includes("join") && " To play yourself, join it too."}
          </p>
        )}
      </section>
    </>
  );
}
