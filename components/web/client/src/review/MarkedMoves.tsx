/** The game's moves with their marks and evaluations. Under a move stand its better line and the reader's own. */

import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language/text";
import type { Branch, Explorer } from "./exploring";
import { MoveName } from "./MoveName";
import type { Analysis } from "./model";
import { isWhites, numberOf, writeEvaluation } from "./words";

/** How much of a side line is shown while the reader is elsewhere in the game. */
const PLIES_IN_BRIEF = 3;

export function MarkedMoves({ explorer, analysis }: { explorer: Explorer; analysis: Analysis }) {
  const { game, branches, at, branch, show } = explorer;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
    if (list.current?.contains(document.activeElement)) current?.focus({ preventScroll: true });
  }, [explorer.ply]);
  const isInterrupted = (before: number) => branches.better.has(before) || branches.own.has(before);
  return (
    <div ref={list} class="moves">
      {game.slice(1).map((ply, before) => {
        const reviewed = analysis.plies[before];
        const judgement = reviewed?.judgement;
        return (
          <Fragment key={before}>
            {(isWhites(ply) || before === 0 || isInterrupted(before - 1)) && (
              <span aria-hidden="true">{numberOf(ply)}</span>
            )}
            <button
              type="button"
              class={`${isWhites(ply) ? "white" : "black"} ${judgement ?? ""}`}
              aria-current={!branch && before + 1 === at}
              tabIndex={before + 1 === Math.max(at, 1) ? 0 : -1}
              onClick={() => show(before + 1)}
            >
              <MoveName ply={ply} judgement={judgement} brief />
              {reviewed && <small>{writeEvaluation(reviewed.eval)}</small>}
            </button>
            <SideLine explorer={explorer} from={before} branch="better" label={t("Better:")} tone={judgement} />
            <SideLine explorer={explorer} from={before} branch="own" label={t("Your line:")} />
          </Fragment>
        );
      })}
      <SideLine explorer={explorer} from={game.length - 1} branch="own" label={t("Your line:")} />
    </div>
  );
}

interface SideLineProps {
  explorer: Explorer;
  /** How many plies of the game come before it. */
  from: number;
  branch: Branch;
  label: string;
  tone?: string | null;
}

function SideLine({ explorer, from, branch, label, tone }: SideLineProps) {
  const line = explorer.branches[branch].get(from);
  if (!line) return null;
  const depth = explorer.branch === branch && explorer.at === from ? explorer.depth : 0;
  const isNear = [from, from + 1].includes(explorer.at);
  const shown = line.slice(1, isNear ? undefined : 1 + PLIES_IN_BRIEF);
  return (
    <div class={`side-line ${tone ?? ""}`}>
      <b>{label}</b>
      {shown.map((ply, index) => (
        <button
          key={index}
          type="button"
          aria-current={index + 1 === depth}
          tabIndex={index === Math.max(0, depth - 1) && isNear ? 0 : -1}
          onClick={() => explorer.show(from, branch, index + 1)}
        >
          <MoveName ply={ply} brief={index > 0 && !isWhites(ply)} />
        </button>
      ))}
      {shown.length < line.length - 1 && "…"}
    </div>
  );
}
