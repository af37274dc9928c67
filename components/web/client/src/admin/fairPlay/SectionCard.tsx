/** One kind of evidence: the hall's findings, and for an engine the comparison and the games behind it. */

import { nameOf, withNames } from "../../hall/names";
import { capital, formatDay, formatNumber } from "../../language/formats";
import { t, tc, tn } from "../../language/text";
import { local } from "../../language/twins";
import { paths } from "../../route";
import type { ComparedRow, Figures, Section, WeighedGame } from "./model";

export function SectionCard({ section }: { section: Section }) {
  const rows = section.rows ?? [];
  const games = section.games ?? [];
  return (
    <section class="card evidence">
      <div class="row spread wrap">
        <h3>{local(section, "title")}</h3>
        {section.marked && <span class="tag bad">{t("Worth a look")}</span>}
      </div>
      {section.findings.map((finding) => (
        <p key={finding.note} class={finding.marked ? "marked" : undefined}>
          {withNames(local(finding, "note"))}{" "}
          {finding.jid && (
            <a href={paths.fairPlay(finding.jid)}>{t("Fair play of {name}", { name: nameOf(finding.jid) })}</a>
          )}
        </p>
      ))}
      {rows.length > 0 && (
        <table>
          <Head first={t("Compared with others")} />
          <tbody>
            {rows.map((row) => (
              <Compared key={row.title} row={row} />
            ))}
          </tbody>
        </table>
      )}
      {games.length > 0 && (
        <table>
          <Head first={t("Games")} />
          <tbody>
            {games.map((game) => (
              <Weighed key={`${game.table} ${game.number}`} game={game} />
            ))}
          </tbody>
        </table>
      )}
      {rows.length > 0 && (
        <p class="muted">
          {t(
            "Agreement is how often a move was the engine's first choice, after the opening and while the game was open.",
          )}
        </p>
      )}
    </section>
  );
}

function Head({ first }: { first: string }) {
  return (
    <thead>
      <tr>
        <th scope="col">{first}</th>
        <th scope="col">{t("Accuracy")}</th>
        <th scope="col">{t("Agreement")}</th>
      </tr>
    </thead>
  );
}

function Compared({ row }: { row: ComparedRow }) {
  return (
    <tr class={row.of === "account" ? "own" : undefined}>
      <td>
        {local(row, "title")}
        <small>{tn("{count} game", "{count} games", row.games)}</small>
      </td>
      <Percentages of={row} />
    </tr>
  );
}

function Weighed({ game }: { game: WeighedGame }) {
  const result = [tc("result", "Lost"), tc("result", "Drew"), tc("result", "Won")][Math.sign(game.score - 0.5) + 1];
  const against = game.opponent && t("against {name}", { name: nameOf(game.opponent) });
  return (
    <tr>
      <td>
        <a href={paths.game(game.table, game.number)}>{capital(local(game, "title"))}</a>
        <small>{[result, against, formatDay(game.ended_at)].filter(Boolean).join(" · ")}</small>
      </td>
      <Percentages of={game} />
    </tr>
  );
}

function Percentages({ of }: { of: Figures }) {
  const cell = (percent: number | null) => (
    <td>
      {percent === null ? "–" : formatNumber(percent / 100, { style: "percent" })}
      {percent !== null && <span class="share" style={{ "--share": `${percent}%` }} />}
    </td>
  );
  return (
    <>
      {cell(of.accuracy)}
      {cell(of.agreement)}
    </>
  );
}
