/** The review of a game of chess: the board with its evaluation, the moves, the graph, and each side's figures. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Board } from "../chess/Board";
import type { ChessView } from "../chess/ChessTable";
import { startAt } from "../chess/line";
import { t, tc, tn } from "../language/text";
import { frameAt, lineOf } from "../pages/chessFrames";
import { ReplayBar } from "../pages/ReplayBar";
import type { Replay } from "../pages/replay";
import { Stepper } from "../ui/Stepper";
import { me } from "../xmpp/link";
import { useExplorer } from "./exploring";
import { Gauge } from "./Gauge";
import { Graph } from "./Graph";
import { MarkedMoves } from "./MarkedMoves";
import { type Analysis, evaluationAt } from "./model";
import { Practice } from "./Practice";
import { usePractice } from "./practising";
import { Remark } from "./Remark";
import { Accuracy, SideSummary } from "./SideSummary";
import { practiceShapes, shapesFor } from "./shapes";
import { TypedMove } from "./TypedMove";

interface Props {
  replay: Replay<ChessView>;
  analysis: Analysis;
  head: ComponentChildren;
  /** The links to the table's other games. */
  others: ComponentChildren;
  /** The link to the PGN with the marks. */
  file: { href: string; download: string };
}

export function ChessReview({ replay, analysis, head, others, file }: Props) {
  const game = useMemo(() => lineOf(replay, startAt), [replay]);
  const explorer = useExplorer(game, analysis);
  const [flipped, setFlipped] = useState(false);
  const practice = usePractice(explorer, analysis);
  const { at, branch, depth } = explorer;
  const { active, attempt, start: practise, leave: visit } = practice;
  const { play } = active ? practice : explorer;

  const own = Number(replay.players[1] === me.value);
  const near = (active ? (analysis.plies[at]?.seat ?? own) : own) ^ Number(flipped);
  const ply = attempt?.ply ?? explorer.ply;
  const evaluation = attempt || branch === "own" ? undefined : evaluationAt(analysis, at);
  const bar = (seat: number) => (
    <ReplayBar replay={replay} seat={seat} at={frameAt(replay, game, at)}>
      <Accuracy percent={analysis.accuracy[seat]} />
    </ReplayBar>
  );
  return (
    <div class="review">
      <section class="stage" aria-label={t("The game")}>
        {bar(1 - near)}
        <div class="gauged">
          <Board
            ply={ply}
            orientation={near ? "black" : "white"}
            plays={attempt ? undefined : ply.position.turn}
            chess960={replay.frames[0].view.chess960}
            shapes={active ? practiceShapes(explorer, attempt) : shapesFor(explorer, analysis)}
            onMove={async (words) => play(words)}
          />
          <Gauge evaluation={evaluation} flipped={near === 1} />
        </div>
        {bar(near)}
      </section>
      <section class="side card">
        {active ? (
          <Practice explorer={explorer} analysis={analysis} practice={practice} />
        ) : (
          <>
            <Remark explorer={explorer} analysis={analysis} onPractise={practise} />
            <MarkedMoves explorer={explorer} analysis={analysis} />
            <Stepper at={at + depth} last={explorer.last} onStep={explorer.step} />
          </>
        )}
        <div class="row">
          <TypedMove onMove={play} />
          <button type="button" class="quiet" aria-pressed={flipped} onClick={() => setFlipped(!flipped)}>
            {tc("turn the board round", "Flip")}
          </button>
        </div>
      </section>
      <Graph game={game} analysis={analysis} at={at} onVisit={visit} />
      <section class="overview card">
        {head}
        {replay.players.map((jid, seat) => (
          <SideSummary key={seat} {...{ jid, seat, analysis, at }} onVisit={visit} onPractise={practise} />
        ))}
        <a class="button" {...file}>
          {t("Download marked PGN")}
        </a>
        <div class="row fill small">{others}</div>
        <p class="muted source">
          {t("A quick search by {engine}. It can be wrong.", { engine: analysis.engine })}{" "}
          {analysis.unreviewed > 0 &&
            tn(
              "The last half-move is not reviewed.",
              "The last {count} half-moves are not reviewed.",
              analysis.unreviewed,
            )}
        </p>
      </section>
    </div>
  );
}
