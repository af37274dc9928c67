/** One result in a cross-table or on an arena's sheet, which leads to its game. */

import { nameOf } from "../hall/names";
import { tc } from "../language/text";
import { paths } from "../route";
import type { Line, Outcome } from "./model";

const MARKS: Record<Outcome | "live", [mark: string, say: (rival: { name: string }) => string]> = {
  win: ["1", (rival) => tc("cross-table", "won against {name}", rival)],
  draw: ["½", (rival) => tc("cross-table", "drew with {name}", rival)],
  loss: ["0", (rival) => tc("cross-table", "lost to {name}", rival)],
  "forfeit-win": ["+", (rival) => tc("cross-table", "won by forfeit against {name}", rival)],
  "forfeit-loss": ["−", (rival) => tc("cross-table", "lost by forfeit to {name}", rival)],
  bye: ["1", () => tc("cross-table", "had a bye")],
  "half-bye": ["½", () => tc("cross-table", "had a half-point bye")],
  absent: ["–", () => tc("cross-table", "did not play")],
  live: ["•", (rival) => tc("cross-table", "is playing {name}", rival)],
};

/** With `against`, it also gives the opponent's row, beside a dot that is light for the first seat. */
export function Mark({ line, against = false }: { line: Line; against?: boolean }) {
  const { outcome, opponent, table, points, seat } = line;
  const [mark, say] = MARKS[outcome ?? "live"];
  const words = say({ name: nameOf(opponent?.jid) });
  // Translators: read aloud, as in "won against ana, for 2", where 2 is the points.
  const spoken = points === null ? words : tc("cross-table", "{result}, for {points}", { result: words, points });
  const shown = (
    <>
      <b aria-hidden="true">{points ?? mark}</b>
      {against && (
        <small aria-hidden="true" data-seat={opponent ? seat : undefined}>
          {opponent?.row ?? (outcome === "absent" ? "" : tc("cross-table, about 4 letters", "bye"))}
        </small>
      )}
      <span class="unseen">{spoken}</span>
    </>
  );
  const look = { class: `mark ${outcome ?? "live"}`, title: words };
  if (!table) return <span {...look}>{shown}</span>;
  return (
    <a {...look} href={outcome ? paths.game(table) : paths.table(table)}>
      {shown}
    </a>
  );
}
