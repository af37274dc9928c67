/** Where the user holds the piece, and the keys and the pointer that move it. */

import type { TargetedMouseEvent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { act, onItsWay } from "../hall/commands";
import { myTurn, type State } from "../hall/protocol";
import { type Aim, actionOf, aimOf, type Cells, turnsOf, widthOf } from "./pieces";
import type { BlocksView } from "./view";

export interface Aiming extends Aim {
  piece: string;
  shape: Cells;
  /** Whether the hall allows this placement. */
  fits: boolean;
  /** Whether it is on its way, and so can no longer be changed. */
  sent: boolean;
  shift(columns: number): void;
  turnTo(turn: number): void;
  /** Centres the piece under a pointer that is over the well. */
  point(event: TargetedMouseEvent<HTMLElement>): void;
  drop(): unknown;
}

/** Null unless it is the user's turn. Each piece starts in its first turn, where the last one was held. */
export function useAiming(state: State<BlocksView>): Aiming | null {
  const { width, piece, placed, legal } = state.view;
  const [middle, setMiddle] = useState(width / 2);
  const [turned, setTurned] = useState({ placed, turn: 0 });
  if (!piece || !myTurn(state)) return null;
  const turns = turnsOf(piece);
  const sent = sentAim(state);
  const turn = sent?.turn ?? (turned.placed === placed ? turned.turn % turns.length : 0);
  const shape = turns[turn] ?? [];
  const half = widthOf(shape) / 2;
  const inside = (column: number) => Math.max(0, Math.min(width - 2 * half, column));
  const column = sent?.column ?? inside(Math.round(middle - half));
  const action = actionOf({ column, turn });
  const fits = legal.includes(action);
  return {
    piece,
    shape,
    column,
    turn,
    fits,
    sent: sent !== undefined,
    shift: (columns) => setMiddle(inside(column + columns) + half),
    turnTo: (to) => setTurned({ placed, turn: (to + turns.length) % turns.length }),
    point({ currentTarget, clientX }) {
      const box = currentTarget.getBoundingClientRect();
      setMiddle((width * (clientX - box.left)) / box.width);
    },
    drop: () => fits && !sent && act(state, action),
  };
}

/** The placement of this piece that is on its way, if any is. */
function sentAim({ table, view }: State<BlocksView>): Aim | undefined {
  const sent = onItsWay.value
    .filter(({ state }) => state.table === table && "placed" in state.view && state.view.placed === view.placed)
    .find(({ words }) => view.legal.includes(words));
  return sent && aimOf(sent.words);
}

/**
 * Left and right move the piece, up and down turn it, and the space bar or Enter drops it. Between a player's turns
 * these keys do nothing, where they would scroll the well out of sight.
 */
export function useKeys({ seat, status }: State, aiming: Aiming | null): void {
  useLayoutEffect(() => {
    if (seat === null || status !== "playing") return;
    function press(event: KeyboardEvent) {
      const { key, target, repeat, altKey, ctrlKey, metaKey } = event;
      const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
      if (altKey || ctrlKey || metaKey || isIn("input, select, dialog")) return;
      if (key === "ArrowLeft" || key === "ArrowRight") aiming?.shift(key === "ArrowLeft" ? -1 : 1);
      else if (key === "ArrowUp" || key === "ArrowDown") aiming?.turnTo(aiming.turn + (key === "ArrowUp" ? 1 : -1));
      else if ((key !== " " && key !== "Enter") || isIn("a, button")) return;
      else if (!repeat) aiming?.drop();
      event.preventDefault();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
