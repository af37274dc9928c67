/** The board of a variant, with what that adds: pockets, forced captures, check counts, goal squares or explosions. */

import { SquareSet } from "chessops/squareSet";
import type { Color, Rules } from "chessops/types";
import { opposite } from "chessops/util";
import { t } from "../../language/text";
import { Board, type BoardProps } from "../Board";
import { AntichessBoard } from "./AntichessBoard";
import { AtomicBoard } from "./AtomicBoard";
import { CrazyhouseBoard } from "./CrazyhouseBoard";
import { marked } from "./squares";

const CHECKS = [1, 2, 3];
const GOALS: Partial<Record<Rules, BoardProps["marks"]>> = {
  kingofthehill: marked(SquareSet.center(), "goal"),
  racingkings: marked(SquareSet.fromRank(7), "goal"),
};

function Checks({ colour, left }: { colour: Color; left: number }) {
  const given = CHECKS.length - left;
  const caption =
    colour === "white" ? t("White's checks: {given} of 3", { given }) : t("Black's checks: {given} of 3", { given });
  return (
    <p class="tray checks" aria-live="polite" aria-atomic="true">
      <span class="caption">{caption}</span>
      {CHECKS.map((check) => (
        <span key={check} class={check <= given ? "pip given" : "pip"} title={caption} aria-hidden="true" />
      ))}
    </p>
  );
}

export function VariantBoard(props: BoardProps) {
  const { rules, remainingChecks } = props.ply.position;
  if (rules === "crazyhouse") return <CrazyhouseBoard {...props} />;
  if (rules === "antichess") return <AntichessBoard {...props} />;
  if (rules === "atomic") return <AtomicBoard {...props} />;
  if (!remainingChecks) return <Board {...props} marks={GOALS[rules]} />;
  const [near, far] = [props.orientation, opposite(props.orientation)];
  return (
    <div class="board with-trays">
      <Checks colour={far} left={remainingChecks[far]} />
      <Board {...props} />
      <Checks colour={near} left={remainingChecks[near]} />
    </div>
  );
}
