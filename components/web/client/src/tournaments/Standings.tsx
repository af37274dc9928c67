/** A page of the standings, with the columns of its format: a cross-table, an arena's sheet, or stacks and prizes. */

import type { ComponentChildren } from "preact";
import { nameOf } from "../hall/names";
import { formatNumber } from "../language/formats";
import { t, tc } from "../language/text";
import { paths } from "../route";
import { chips } from "../table/chips";
import { Pager } from "../ui/Pager";
import { PlayerLink } from "../ui/PlayerLink";
import { me } from "../xmpp/link";
import { Mark } from "./Mark";
import type { Player, View } from "./model";
import { Sideways } from "./Sideways";
import { figure } from "./words";

interface Column {
  head: string;
  /** What a short `head` stands for. */
  title?: string;
  class?: string;
  cell(player: Player): ComponentChildren;
}

const TIE_BREAKS: Record<string, [head: string, title: string]> = {
  buchholz_cut_1: [tc("short for Buchholz", "BH-1"), t("Buchholz without the weakest opponent")],
  buchholz: [tc("short for Buchholz", "BH"), t("Buchholz")],
  sonneborn_berger: ["SB", t("Sonneborn-Berger")],
  direct_encounter: [tc("short for Direct encounter", "DE"), t("Direct encounter")],
  wins: [tc("column of a table", "Wins"), t("Games won")],
  performance: [tc("short for Performance rating", "Perf."), t("Performance rating")],
};
const RATING: Column = { head: t("Rating"), cell: ({ rating }) => rating ?? "–" };
const POINTS: Column = { head: t("Points"), class: "points", cell: ({ points }) => figure(points) };

const writeScore = (score?: number) => (score === undefined ? "" : formatNumber(score, { useGrouping: false }));

const tieBreaks = (players: Player[]) =>
  Object.keys(players[0]?.tiebreaks ?? {}).map((key): Column => {
    const [head, title] = TIE_BREAKS[key] ?? [key];
    return { head, title, class: "muted", cell: ({ tiebreaks }) => writeScore(tiebreaks[key]) };
  });

const byRound = ({ round }: View) =>
  Array.from({ length: round }, (_, index): Column => {
    const lines = ({ sheet }: Player) => sheet.filter((line) => line.round === index + 1);
    const cell = (player: Player) => lines(player).map((line) => <Mark key={line.round} line={line} against />);
    const facts = { number: index + 1 };
    return { head: tc("short for Round", "R{number}", facts), title: t("Round {number}", facts), class: "cross", cell };
  });

const byOpponent = (players: Player[]) =>
  players.map((opponent): Column => {
    const lines = ({ sheet }: Player) => sheet.filter((line) => line.opponent?.jid === opponent.jid);
    const marks = (player: Player) => lines(player).map((line) => <Mark key={line.round} line={line} />);
    const cell = (player: Player) => (player === opponent ? <span class="self" /> : marks(player));
    return {
      head: String(opponent.row),
      title: t("Against {name}", { name: nameOf(opponent.jid) }),
      class: "cross",
      cell,
    };
  });

function columnsOf(view: View): Column[] {
  const { players } = view.standings;
  if (view.started_at === null) return view.format === "freezeout" ? [] : [RATING];
  switch (view.format) {
    case "swiss":
      return [POINTS, ...byRound(view), ...tieBreaks(players)];
    case "round-robin":
      return [POINTS, ...byOpponent(players), ...tieBreaks(players)];
    case "knockout":
      return [
        { head: tc("column of a table", "Seed"), cell: ({ seed }) => seed },
        { ...POINTS, head: t("Rounds survived") },
      ];
    case "arena": {
      const cell = ({ sheet }: Player) => sheet.map((line) => <Mark key={line.table} line={line} />);
      const games: Column = { head: t("Games"), class: "muted", cell: ({ games }) => games ?? 0 };
      return [POINTS, { head: t("Latest games"), class: "sheet", cell }, games, ...tieBreaks(players)];
    }
    case "freezeout": {
      const cell = ({ stack, table }: Player) =>
        stack && table ? <a href={paths.table(table)}>{chips(stack)}</a> : "";
      const prize: Column = { head: t("Prize"), class: "points", cell: ({ prize }) => (prize ? chips(prize) : "") };
      return view.status === "playing" ? [{ head: t("Stack"), class: "points", cell }, prize] : [prize];
    }
  }
}

const NOTES = {
  withdrawn: tc("a player in standings", "withdrawn"),
  removed: tc("a player in standings", "removed"),
  out: tc("a player in standings", "out"),
};

function noteOn({ status, struck_out }: Player, view: View): string {
  // Translators: has left a round robin so early that their results do not count.
  if (struck_out) return tc("a player in standings", "struck out");
  if (status === "in" || (view.status === "finished" && status !== "removed")) return "";
  return status === "withdrawn" && view.format === "arena" ? tc("a player in standings", "paused") : NOTES[status];
}

/** A cross-table names opponents by their rows, so a row that shares the place above it still shows its own number. */
function Place({ player: { rank, row }, view: { format } }: { player: Player; view: View }) {
  if (rank === row || !(format === "swiss" || format === "round-robin")) return <>{rank}</>;
  return (
    <small title={t("Shares place {place}", { place: rank })}>
      ({row})<span class="unseen">, {t("shares place {place}", { place: rank })}</span>
    </small>
  );
}

function Row({ player, view, columns }: { player: Player; view: View; columns: Column[] }) {
  const note = noteOn(player, view);
  return (
    <tr aria-current={player.jid === me.value || undefined}>
      <td>
        <Place player={player} view={view} />
      </td>
      <th scope="row">
        <div class="row">
          <PlayerLink jid={player.jid} />
          {player.streak && view.status === "playing" && (
            <svg
              class="flame"
              viewBox="0 0 24 24"
              role="img"
              aria-label={t("On a streak: the next game scores double")}
            >
              <path d="M13 1c1 5 7 8 7 14a8 8 0 0 1-16 0c0-3 1.5-5 3-6.5.3 2 1 3 2 3.5 0-4 1-8 4-11" />
            </svg>
          )}
          {player.bot && <span class="tag">{t("bot")}</span>}
          {note && <span class="tag">{note}</span>}
        </div>
      </th>
      {columns.map((column, at) => (
        <td key={at} class={column.class}>
          {column.cell(player)}
        </td>
      ))}
    </tr>
  );
}

/** The user's own entry is known before the standings have it. */
function whyEmpty({ cancelled }: View, entered: boolean): string {
  if (cancelled) return t("Nobody had entered.");
  return entered ? t("Loading…") : t("Nobody has entered yet.");
}

interface Props {
  view: View;
  entered: boolean;
  onTurn(page: number | null): void;
}

export function Standings({ view, entered, onTurn }: Props) {
  const { standings, own } = view;
  const [columns, title] = [columnsOf(view), view.started_at === null ? t("Players") : t("Standings")];
  const away = own && own.page !== standings.page ? own : null;
  return (
    <section class="card standings">
      <div class="row spread">
        <h2>{title}</h2>
        {away && (
          <button type="button" class="compact" onClick={() => onTurn(null)}>
            {t("Find my row")}
          </button>
        )}
        {!away && standings.page > 1 && (
          <button type="button" class="compact" onClick={() => onTurn(1)}>
            {t("Show the top")}
          </button>
        )}
      </div>
      {standings.players.length ? (
        <Sideways label={title}>
          <table>
            <thead>
              <tr>
                <th>
                  <abbr title={tc("column of a table", "Place")}>#</abbr>
                </th>
                <th>{t("Player")}</th>
                {columns.map(({ head, title, class: style }, at) => (
                  <th key={at} class={style}>
                    {title ? <abbr title={title}>{head}</abbr> : head}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {[...standings.players, ...(away ? [away] : [])].map((player) => (
                <Row key={player.jid} player={player} view={view} columns={columns} />
              ))}
            </tbody>
          </table>
        </Sideways>
      ) : (
        <p class="muted">{whyEmpty(view, entered)}</p>
      )}
      <Pager page={standings.page} more={standings.more} onTurn={onTurn} />
    </section>
  );
}
