/** A freezeout's level, its tables and its prizes. */

import { useEffect, useState } from "preact/hooks";
import { nameOf } from "../hall/names";
import { epoch } from "../hall/situation";
import { look } from "../hall/tables";
import { t } from "../language/text";
import { paths } from "../route";
import { countChips } from "../table/chips";
import { Pager } from "../ui/Pager";
import { me } from "../xmpp/link";
import { Level } from "./Level";
import type { FloorState, View } from "./model";

const POLL_MS = 15_000;
/** A private table's id is long, and its start tells it from the others. */
const SHORT_ID = 7;
const PRIZES_SHOWN = 9;

/** The state of one of a freezeout's tables, which gives the level. It is fetched again when the level is due. */
function useTable(table: string | undefined, version: string): FloorState | undefined {
  const [state, setState] = useState<FloorState>();
  useEffect(() => {
    if (!table) return;
    let [wanted, timer] = [true, 0];
    const load = async () => {
      const found = document.hidden ? undefined : await look<FloorState["view"]>(table).catch(() => undefined);
      if (!wanted) return;
      setState(found);
      timer = setTimeout(load, Math.min(POLL_MS, 1000 + (found?.view.freezeout?.next_in ?? 1000)));
    };
    load();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [table, version, epoch.value]);
  return state;
}

function TableRow({ table, players }: { table: string; players: string[] }) {
  const [short, isOwn] = [table.slice(0, SHORT_ID), players.some((jid) => jid === me.value)];
  return (
    <li>
      <div>
        <strong>{t("Table {table}", { table: short })}</strong>
        <span>{players.map(nameOf).join(", ")}</span>
      </div>
      <a
        class="button"
        href={paths.table(table)}
        aria-label={isOwn ? undefined : t("Watch table {table}", { table: short })}
      >
        {isOwn ? t("Your table") : t("Watch")}
      </a>
    </li>
  );
}

export function Floor({ view, onTurn }: { view: View; onTurn(page: number): void }) {
  const { tables, page, more } = view.boards;
  const state = useTable(tables[0]?.table, `${view.paused} ${tables.map(({ players }) => players.length)}`);
  if (!tables.length) return null;
  return (
    <section class="card floor">
      <h2>{t("Tables")}</h2>
      {state?.view.freezeout && <Level floor={state.view.freezeout} state={state} />}
      <ul class="listing">
        {tables.map(({ table, players }) => (
          <TableRow key={table} table={table} players={players} />
        ))}
      </ul>
      <Pager page={page} more={more} onTurn={onTurn} />
    </section>
  );
}

export function Prizes({ view: { prizes, status, cancelled } }: { view: View }) {
  if (!prizes?.length || cancelled || status === "finished") return null;
  const places = prizes.map((prize, index) => [index + 1, prize] as const);
  return (
    <section class="card">
      <h2>{t("Prizes")}</h2>
      <dl class="terms">
        {places
          .filter(([place]) => place <= PRIZES_SHOWN || place === prizes.length)
          .map(([place, prize]) => (
            <div key={place}>
              <dt>{t("Place {place}", { place })}</dt>
              <dd>{countChips(prize)}</dd>
            </div>
          ))}
      </dl>
      <p class="muted">{t("The fees make the prizes, which can change until entry closes.")}</p>
    </section>
  );
}
