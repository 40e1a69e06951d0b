/** As many as model/export.py says. */
const POINTS = 400;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export interface Dataset {
  /** Each is [x, y], from -1 to 1. */
  readonly points: number[][];
  /** Each is 0 or 1. */
  readonly labels: number[];
}

const indices = Array.from({ length: POINTS }, (_, i) => i);
const radiusOf = (i: number) => Math.sqrt((i + 0.5) / POINTS);
const polar = (radius: number, angle: number) => [0.9 * radius * Math.cos(angle), 0.9 * radius * Math.sin(angle)];

/** Points spread evenly over a disc, as a sunflower's seeds are. */
function disc(isOne: (x: number, y: number) => boolean): Dataset {
  const points = indices.map((i) => polar(radiusOf(i), i * GOLDEN_ANGLE));
  return { points, labels: points.map(([x, y]) => Number(isOne(x, y))) };
}

export const DATASETS: Record<string, Dataset> = {
  Spirals: {
    // The sine stands in for noise.
    points: indices.map((i) => polar(radiusOf(i) + 0.1 * Math.sin(i * i), 10 * radiusOf(i) + Math.PI * (i % 2))),
    labels: indices.map((i) => i % 2),
  },
  Rings: disc((x, y) => Math.floor(Math.hypot(x, y) / 0.3) === 1),
  Checks: disc((x, y) => Math.sin(6 * x) * Math.sin(6 * y) > 0),
};
