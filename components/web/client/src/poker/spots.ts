/** Where the seats stand round a wide felt and round a tall one. Both axes run from -1 to 1, and y grows downwards. */

type Spot = readonly [x: number, y: number];

/** By the number of seats, those on the viewer's left, from the nearest. Those on the right mirror them. */
// biome-ignore format: a row for each size of table
const WIDE: Record<number, Spot[]> = {
  3: [[-0.9, -0.6]],
  4: [[-1, 0]],
  5: [[-1, 0.35], [-0.55, -1]],
  6: [[-0.95, 0.6], [-0.95, -0.6]],
  7: [[-0.74, 1], [-1, -0.05], [-0.38, -1]],
  8: [[-0.74, 1], [-1, 0], [-0.7, -1]],
  9: [[-0.52, 1], [-1, 0.42], [-0.98, -0.55], [-0.32, -1]],
  10: [[-0.52, 1], [-1, 0.48], [-1, -0.48], [-0.5, -1]],
};

/** On a tall felt they stand in a column at each edge. These are its heights, by how many it holds. */
const TALL = [[], [-0.45], [0.45, -0.5], [0.54, 0, -0.54], [0.68, 0.18, -0.32, -0.82]];

/** The CSS variables that place a seat which is so many places clockwise from the viewer's. */
export function spotOf(clockwise: number, seats: number): Record<string, number> {
  const steps = Math.min(clockwise, seats - clockwise);
  const [x, y] = WIDE[seats]?.[steps - 1] ?? [0, steps ? -1 : 1];
  const mirror = steps < clockwise ? -1 : 1;
  return {
    "--wide-x": mirror * x,
    "--wide-y": y,
    "--tall-x": mirror * Math.sign(x),
    "--tall-y": TALL[Math.floor((seats - 1) / 2)]?.[steps - 1] ?? y,
  };
}
