/** Draws a well, and a piece by itself. A cell is one unit of the SVG. */

import { tc } from "../language/text";
import { type Cells, cellsOf, heightOf, letterOf, widthOf } from "./pieces";

function Squares({ cells, floor, ...attributes }: { cells: Cells; floor: number; class: string }) {
  return (
    <g {...attributes}>
      {cells.map(([x, y]) => (
        <rect key={`${x} ${y}`} x={x + 0.05} y={floor - y - 0.95} width="0.9" height="0.9" rx="0.14" />
      ))}
    </g>
  );
}

export function Shape({ piece, cells }: { piece: string; cells: Cells }) {
  const [left, top] = [(widthOf(cells) - 4) / 2, (heightOf(cells) - 4) / 2];
  return (
    <svg class="shape" viewBox={`${left} ${top} 4 4`} aria-hidden="true">
      <Squares cells={cells} floor={heightOf(cells)} class={`piece-${piece}`} />
    </svg>
  );
}

export interface Ghost {
  piece: string;
  cells: Cells;
  fits: boolean;
}

interface Props {
  width: number;
  height: number;
  rows: string[];
  /** Where the user's piece would land. */
  ghost?: Ghost;
}

export function Well({ width, height, rows, ghost }: Props) {
  const columns = Array.from({ length: width }, (_, x) => x);
  const heights = columns.map((x) => `${letterOf(x)} ${rows.findLastIndex((row) => row[x] === "#") + 1}`);
  // Translators: read aloud. How high each column is filled, as in "a 3, b 0".
  const spoken = tc("blocks", "Heights, of {most}: {heights}.", { most: height, heights: heights.join(", ") });
  const rules = [
    ...columns.slice(1).map((x) => `M${x} 0V${height}`),
    ...Array.from({ length: height - 1 }, (_, y) => `M0 ${y + 1}H${width}`),
  ];
  return (
    <div class="well" style={{ "--columns": width, "--rows": height }}>
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={spoken}>
        <path class="rules" d={rules.join("")} />
        {ghost && <path class="shaft" d={ghost.cells.map(([x, y]) => `M${x} 0h1V${height - y}h-1z`).join("")} />}
        <Squares cells={cellsOf(rows)} floor={height} class="stacked" />
        {ghost && (
          <Squares
            cells={ghost.cells}
            floor={height}
            class={`ghost ${ghost.fits ? `piece-${ghost.piece}` : "stuck"}`}
          />
        )}
      </svg>
      <div class="letters" aria-hidden="true">
        {columns.map((x) => (
          <span key={x}>{letterOf(x)}</span>
        ))}
      </div>
    </div>
  );
}
