/** One result in a cross-table or on an arena's sheet, which leads to its game. */

import { nameOf } from "../hall/names";
import { paths } from "../route";
import type { Line, Outcome } from "./model";

const MARKS: Record<Outcome, [mark: string, words: string]> = {
  win: ["1", "won against"],
  draw: ["½", "drew with"],
  loss: ["0", "lost to"],
  "forfeit-win": ["+", "won by forfeit against"],
  "forfeit-loss": ["−", "lost by forfeit to"],
  bye: ["1", "had a bye"],
  "half-bye": ["½", "had a half-point bye"],
  absent: ["–", "did not play"],
};

/** With `against`, it also gives the opponent's row, beside a dot that is light for the first seat. */
export function Mark({ line, against = false }: { line: Line; against?: boolean }) {
  const { outcome, opponent, table, points, seat } = line;
  const [mark, verb] = outcome ? MARKS[outcome] : ["•", "is playing"];
  const words = opponent ? `${verb} ${nameOf(opponent.jid)}` : verb;
  const shown = (
    <>
      <b aria-hidden="true">{points ?? mark}</b>
      {against && (
        <small aria-hidden="true" data-seat={opponent ? seat : undefined}>
          {opponent?.row ?? (outcome === "absent" ? "" : "bye")}
        </small>
      )}
      <span class="unseen">{points === null ? words : `${words}, for ${points}`}</span>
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
