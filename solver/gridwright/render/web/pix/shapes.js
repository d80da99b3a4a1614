// The outlines of the numbers. Colours that look alike have different ones.

/** After the circle: the corners, how far out they lie, and the angle of the first in turns. */
const POLYGONS = [
  { corners: 4, radii: [0.59], turn: 1 / 8 },
  { corners: 4, radii: [0.54], turn: 0 },
  { corners: 16, radii: [0.51, 0.36], turn: 0 },
  { corners: 6, radii: [0.49], turn: 0 },
  { corners: 5, radii: [0.51], turn: 1 / 4 },
];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} shape
 * @param {[number, number]} centre
 * @param {number} side Of a cell.
 */
export function traceShape(pen, shape, [x, y], side) {
  pen.beginPath();
  if (!shape) return pen.arc(x, y, 0.45 * side, 0, 2 * Math.PI);
  const { corners, radii, turn } = POLYGONS[shape - 1];
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (turn + corner / corners);
    const radius = side * radii[corner % radii.length];
    pen.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  return pen.closePath();
}
