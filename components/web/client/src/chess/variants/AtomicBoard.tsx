/** The board of atomic chess, which shows and says what the last move blew up. */

import type { Square } from "chessops/types";
import { makeSquare } from "chessops/util";
import { useMemo } from "preact/hooks";
import { t } from "../../language/text";
import { Board, type BoardProps } from "../Board";
import type { Ply } from "../line";
import { marked, styleOf } from "./squares";

/** The squares whose pieces a move has blown up. */
function blastOf({ before, move, position }: Ply): Square[] {
  if (!before || !move || !("from" in move)) return [];
  const [earlier, now] = [before.board.occupied, position.board.occupied];
  return earlier.size() === now.size() ? [] : [...earlier.diff(now).without(move.from).with(move.to)];
}

export function AtomicBoard(props: BoardProps) {
  const { ply, orientation } = props;
  const blast = useMemo(() => blastOf(ply), [ply]);
  const marks = useMemo(() => marked(blast, "scorched"), [blast]);
  return (
    <Board {...props} marks={marks}>
      <div key={`${ply.position.fullmoves} ${ply.position.turn}`} class="over-board">
        {blast.map((square) => (
          <span key={square} class="blast" style={styleOf(square, orientation)} />
        ))}
      </div>
      <p class="unseen" aria-live="polite">
        {/* Translators: read aloud. The value is a list, such as "d7, e8". */}
        {blast.length > 0 && t("Explosion on {squares}.", { squares: blast.map(makeSquare).join(", ") })}
      </p>
    </Board>
  );
}
