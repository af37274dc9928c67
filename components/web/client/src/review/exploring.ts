/** Where the reader is: in the game, in one of the engine's better lines, or in a line of their own. */

import { makeUci } from "chessops/util";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { extend, type Line, type Ply, tip } from "../chess/line";
import { go, here } from "../route";
import type { Analysis } from "./model";

/** Safari refuses a page that changes its address as often as a held arrow key repeats. */
const ADDRESS_DELAY_MS = 300;

export type Branch = "better" | "own";

/** Each line starts with the game's position after as many plies as its key says. */
type Branches = Record<Branch, Map<number, Line>>;

/** `at` plies into the game, and then `depth` plies into a branch that leaves it there. */
interface Spot {
  game: Line;
  branches: Branches;
  at: number;
  branch?: Branch;
  depth: number;
}

export interface Explorer extends Spot {
  /** The position on show. */
  ply: Ply;
  /** The number of plies from the start to the end of the line on show. */
  last: number;
  show(at: number, branch?: Branch, depth?: number): void;
  /** Goes to so many plies from the start, along the line on show. */
  step(to: number): void;
  /** Makes a move, and returns whether it was legal. */
  play(words: string): boolean;
}

/** The reader's position, which is read from the page's address and written back to it, for a reload or a link. */
export function useExplorer(game: Line, analysis: Analysis): Explorer {
  const [spot, setSpot] = useState(() => readAddress(game, analysis));
  const { at, branch, depth } = spot;
  const line = useMemo(() => lineAt(spot), [spot]);
  useLayoutEffect(() => {
    const timer = setTimeout(() => go(addressOf(spot), { replace: true }), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [spot]);

  const show = (at: number, branch?: Branch, depth = 0) => setSpot({ ...spot, at, branch, depth });
  const step = (to: number) => (branch && to > at ? show(at, branch, to - at) : show(to));
  function play(words: string) {
    const next = afterMove(spot, words);
    setSpot(next);
    return next !== spot;
  }
  return { ...spot, ply: line[depth] ?? tip(game), last: at + line.length - 1, show, step, play };
}

/** The line on show, from the position after `at` plies of the game. */
const lineAt = ({ game, branches, at, branch }: Spot) =>
  (branch && branches[branch].get(at)) || (game.slice(at) as Line);

/** A move follows a known line if it can, and otherwise starts the reader's own. An illegal one changes nothing. */
function afterMove(spot: Spot, words: string): Spot {
  const { branches, at, branch, depth } = spot;
  const line = lineAt(spot);
  const tried = extend(line.slice(0, depth + 1) as Line, words);
  const san = tried[depth + 1]?.san;
  if (!san) return spot;
  if (line[depth + 1]?.san === san) return branch ? { ...spot, depth: depth + 1 } : { ...spot, at: at + 1 };
  const known = (["better", "own"] as const).find((one) => !branch && branches[one].get(at)?.[1]?.san === san);
  if (known) return { ...spot, branch: known, depth: 1 };
  const own = new Map(branches.own).set(at, tried);
  return { ...spot, branches: { ...branches, own }, branch: "own", depth: depth + 1 };
}

function betterLines(game: Line, { plies }: Analysis): Map<number, Line> {
  return new Map(
    plies.flatMap(({ better }, at) => {
      const root = game[at];
      return better && root ? [[at, better.moves.reduce<Line>(extend, [root])] as const] : [];
    }),
  );
}

/** As in `?review&ply=12&line=g1f3-b8c6`. The line ends before its first illegal move. */
function readAddress(game: Line, analysis: Analysis): Spot {
  const query = here.peek().searchParams;
  const at = Math.max(0, Math.min(game.length - 1, Math.trunc(Number(query.get("ply"))) || 0));
  let spot: Spot = { game, branches: { better: betterLines(game, analysis), own: new Map() }, at, depth: 0 };
  for (const words of query.get("line")?.split("-") ?? []) {
    const next = afterMove(spot, words);
    if (next === spot) break;
    spot = next;
  }
  return spot;
}

function addressOf(spot: Spot): string {
  const moves = lineAt(spot)
    .slice(1, spot.depth + 1)
    .flatMap(({ move }) => (move ? makeUci(move) : []));
  const query = ["review", spot.at && `ply=${spot.at}`, moves.length && `line=${moves.join("-")}`];
  return `?${query.filter(Boolean).join("&")}`;
}
