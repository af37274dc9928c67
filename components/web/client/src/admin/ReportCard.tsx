/** One report: who and why, the talk that came with it, and what an administrator can do about it. */

import { command, inquire } from "../hall/commands";
import { chosenName } from "../hall/guestNames";
import { refresh } from "../hall/listings";
import { useLoaded } from "../hall/loading";
import { isGuest, nameOf } from "../hall/names";
import { formatMoment } from "../language/formats";
import { t, tn } from "../language/text";
import { paths } from "../route";
import { Confirm } from "../ui/Confirm";
import { PlayerLink } from "../ui/PlayerLink";
import { Press } from "../ui/Press";
import { Scroll } from "../ui/Scroll";
import { When } from "../ui/When";
import type { Kind } from "./SanctionDialog";

export interface Report {
  id: string;
  made_at: number;
  reporter: string;
  accused: string;
  /** Whether the accused is an administrator or a house bot, to whom no sanction applies. */
  spared: boolean;
  nick: string | null;
  reason: string;
  table: string | null;
  times: number;
  closed_at: number | null;
}

interface Line {
  said_at: number;
  speaker: string;
  nick: string | null;
  words: string;
}

export function ReportCard({ report, onSanction }: { report: Report; onSanction(kind: Kind): void }) {
  const { id, accused, nick, table, times } = report;
  return (
    <article class="card report">
      <div>
        <h3>
          <PlayerLink jid={accused} />{" "}
          {nick && nick !== nameOf(accused) && <bdi class="muted">{t("as “{nick}”", { nick })}</bdi>}
        </h3>
        <p>
          <bdi>{report.reason}</bdi>
        </p>
        <p class="muted">
          {t("From {name}", { name: <PlayerLink jid={report.reporter} /> })} · <When at={report.made_at} />
          {times > 1 && ` · ${tn("sent {count} time", "sent {count} times", times)}`}
          {table && (
            <>
              {" · "}
              <a href={paths.table(table)}>{t("the table")}</a>
            </>
          )}
          {" · "}
          <a href={paths.fairPlay(accused)}>{t("Fair play")}</a>
        </p>
      </div>
      <Talk report={report} />
      {isGuest(accused) && chosenName(accused) && (
        <Confirm
          question={t("Take this guest's name away?")}
          yes={t("Yes, clear it")}
          onConfirm={() => command(`clear name xmpp:${accused}`).then(refresh)}
        >
          {t("Clear the name")}
        </Confirm>
      )}
      {report.spared && <p class="muted">{t("An administrator or a house bot cannot be muted or banned.")}</p>}
      <div class="row fill">
        {!report.spared && (
          <>
            <button type="button" onClick={() => onSanction("mute")}>
              {t("Mute…")}
            </button>
            <button type="button" class="danger" onClick={() => onSanction("ban")}>
              {t("Ban…")}
            </button>
          </>
        )}
        {!report.closed_at && (
          <Press onPress={() => command(`close report ${id}`).then(refresh)}>{t("Close report")}</Press>
        )}
      </div>
    </article>
  );
}

function Talk({ report: { id, times, accused } }: { report: Report }) {
  const { data: lines, fault } = useLoaded(`${id} ${times}`, () => linesOf(id));
  if (!lines?.length)
    return <p class="muted">{fault || (lines ? t("No talk came with it.") : t("Loading the talk…"))}</p>;
  return (
    <Scroll label={t("Talk in report {id}", { id })} last={lines.at(-1)}>
      {lines.map(({ said_at: at, speaker, nick, words }) => (
        <p key={`${at} ${speaker}`} class={speaker === accused ? "accused" : undefined}>
          <time class="muted">{formatMoment(at, { timeStyle: "short" })}</time>{" "}
          <bdi class="nick" title={speaker}>
            {nameOf(speaker)}
          </bdi>{" "}
          {nick && nick !== nameOf(speaker) && <bdi class="muted">{t("as “{nick}”", { nick })}</bdi>} <bdi>{words}</bdi>
        </p>
      ))}
    </Scroll>
  );
}

async function linesOf(id: string, page = 1): Promise<Line[]> {
  const { lines, more } = await inquire<{ lines: Line[]; more: boolean }>(`read report ${id} ${page}`);
  return more ? [...lines, ...(await linesOf(id, page + 1))] : lines;
}
