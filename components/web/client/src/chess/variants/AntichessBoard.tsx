/** The board of antichess, which shows and says the captures that the user must choose from. */

import type { Position } from "chessops/chess";
import { makeSan } from "chessops/san";
import type { NormalMove } from "chessops/types";
import { useMemo } from "preact/hooks";
import { t } from "../../language/text";
import { Board, type BoardProps } from "../Board";
import { showMove } from "../notation";
import { marked } from "./squares";

function forcedCaptures(position: Position): NormalMove[] {
  if (!position.ctx().mustCapture) return [];
  return [...position.allDests()].flatMap(([from, targets]) => [...targets].map((to) => ({ from, to })));
}

export function AntichessBoard(props: BoardProps) {
  const { position } = props.ply;
  const isToMove = props.plays === position.turn;
  const { marks, moves } = useMemo(() => {
    const captures = isToMove ? forcedCaptures(position) : [];
    const origins = captures.map(({ from }) => from);
    return {
      marks: marked(origins, "must-capture"),
      moves: captures.map((move) => showMove(makeSan(position, move))).join(", "),
    };
  }, [position, isToMove]);
  return (
    <Board {...props} marks={marks}>
      <p class="unseen" aria-live="polite">
        {moves && t("You must capture: {moves}.", { moves })}
      </p>
    </Board>
  );
}
