/** Trying again at marked moves. No engine runs here, so a move that the review does not know gets no verdict. */

import { useState } from "preact/hooks";
import { extend, type Ply, tip } from "../chess/line";
import { t } from "../language/text";
import type { Explorer } from "./exploring";
import type { Analysis, Judgement } from "./model";

export interface Attempt {
  ply: Ply;
  text: string;
  tone?: "right" | Judgement | null;
}

export interface Practising {
  active: boolean;
  attempt?: Attempt;
  /** For each marked move that the reader has improved on, how many plies came before it. */
  solved: Set<number>;
  /** Asks for a move in the position after so many plies. */
  start(before: number): void;
  /** Tries a move, and returns whether it was legal. */
  play(words: string): boolean;
  leave: Explorer["show"];
}

export function usePractice(explorer: Explorer, analysis: Analysis): Practising {
  const [state, setState] = useState<{ active: boolean; attempt?: Attempt }>({ active: false });
  const [solved, setSolved] = useState(new Set<number>());
  function start(before: number) {
    explorer.show(before);
    setState({ active: true });
    document.querySelector(".review .board")?.scrollIntoView({ block: "nearest" });
  }
  function play(words: string) {
    const [, ply] = extend([explorer.ply], words);
    if (!ply) return false;
    const attempt = { ply, ...judge(ply, explorer, analysis) };
    if (attempt.tone === "right") setSolved(new Set(solved).add(explorer.at));
    setState({ active: true, attempt });
    return true;
  }
  function leave(...spot: Parameters<Explorer["show"]>) {
    explorer.show(...spot);
    setState({ active: false });
  }
  return { ...state, solved, start, play, leave };
}

function judge(tried: Ply, { game, branches, at, ply }: Explorer, { plies }: Analysis): Omit<Attempt, "ply"> {
  const isTried = (words: string) => tip(extend([ply], words)).san === tried.san;
  if (tried.position.isCheckmate()) return { tone: "right", text: t("That is checkmate.") };
  if (tried.san === branches.better.get(at)?.[1]?.san)
    return { tone: "right", text: t("That is the engine's first choice.") };
  if (tried.san === game[at + 1]?.san)
    return { tone: plies[at]?.judgement, text: t("That is the move from the game. Look for another.") };
  if (plies[at]?.good?.some(isTried)) return { tone: "right", text: t("That is a good move too.") };
  return { text: t("That is not the engine's first choice. The review does not know how good it is.") };
}
