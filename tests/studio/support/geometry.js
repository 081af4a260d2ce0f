// Where a user finds a cell, worked out apart from the page. Rows and columns count from 1.

const [SQUARE, HEXAGON, TRIANGLE] = [40, 44, 68];
const HEIGHT = Math.sqrt(3) / 2;

/** The x and y in the board's drawing. */
export function middleOf(lattice, [row, column]) {
  if (lattice === "squares") return [(column - 0.5) * SQUARE, (row - 0.5) * SQUARE];
  if (lattice === "hexagons") return [(column * HEXAGON) / 2, (row - 1 / 3) * HEXAGON * HEIGHT];
  const pointsUp = (row + column) % 2 === 0;
  return [(column * TRIANGLE) / 2, (row - (pointsUp ? 1 : 2) / 3) * TRIANGLE * HEIGHT];
}

/** How many rows a drawing that ends here has, and how many cells each has at least. */
export function sizeWithin(lattice, [right, bottom]) {
  const sides = {
    squares: [bottom / SQUARE, right / SQUARE],
    hexagons: [bottom / (HEXAGON * HEIGHT) - 1 / 3, right / HEXAGON - 0.5],
    triangles: [bottom / (TRIANGLE * HEIGHT), (2 * right) / TRIANGLE - 1],
  };
  return sides[lattice].map(Math.floor);
}

/** Among hexagons, up and down keep to the first cell of each row, or the second, and so on. */
export function arrowsBetween(lattice, from, to) {
  const placeInRow = ([, column]) => (lattice === "hexagons" ? Math.ceil(column / 2) : column);
  const presses = (steps, back, on) => Array(Math.abs(steps)).fill(steps < 0 ? back : on);
  const vertical = presses(to[0] - from[0], "ArrowUp", "ArrowDown");
  const level = presses(placeInRow(to) - placeInRow(from), "ArrowLeft", "ArrowRight");
  // The last hexagon of a long row has none straight above or below it.
  const startsLeft = lattice === "hexagons" && level[0] === "ArrowLeft";
  return startsLeft ? [...level, ...vertical] : [...vertical, ...level];
}
