/** A button on each square where the piece in hand may be dropped. The arrow keys lead from one to the next. */

import type { Color, Role, Square } from "chessops/types";
import { makeSquare } from "chessops/util";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { sayDrop } from "../speech";
import { cellOf, styleOf } from "./squares";

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const E4 = 28;

interface Props {
  role: Role;
  squares: Square[];
  orientation: Color;
  /** Whether it is still the opponent's turn. */
  early: boolean;
  onChoose(square: Square): void;
}

/** The nearest of the squares in an arrow's direction, and straight ahead if there is one. */
function nextOf(squares: Square[], from: Square, [down, right]: [number, number], orientation: Color) {
  const [row, column] = cellOf(from, orientation);
  const ways = squares.map((square) => {
    const [toRow, toColumn] = cellOf(square, orientation);
    const [rows, columns] = [toRow - row, toColumn - column];
    return { square, ahead: rows * down + columns * right, aside: Math.abs(rows * right + columns * down) };
  });
  return ways.filter(({ ahead }) => ahead > 0).sort((a, b) => a.aside - b.aside || a.ahead - b.ahead)[0]?.square;
}

export function Targets({ role, squares, orientation, early, onChoose }: Props) {
  const button = useRef<HTMLButtonElement>(null);
  const [wanted, setWanted] = useState(E4);
  const current = squares.find((square) => square >= wanted) ?? squares.at(-1);
  useLayoutEffect(() => button.current?.focus({ preventScroll: true }), [current]);
  function steer(event: KeyboardEvent, from: Square) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation(); // Elsewhere the arrows step through the moves.
    setWanted(nextOf(squares, from, arrow, orientation) ?? from);
  }
  return (
    <div class={early ? "over-board targets early" : "over-board targets"}>
      {squares.map((square) => (
        <button
          key={square}
          ref={square === current ? button : undefined}
          type="button"
          style={styleOf(square, orientation)}
          tabIndex={square === current ? 0 : -1}
          aria-label={sayDrop(role, makeSquare(square))}
          onKeyDown={(event) => steer(event, square)}
          onClick={() => onChoose(square)}
        />
      ))}
    </div>
  );
}
