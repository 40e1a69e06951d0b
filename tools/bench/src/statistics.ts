export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const geometricMean = (values: readonly number[]): number => Math.exp(sum(values.map(Math.log)) / values.length);

/** Round by round, so that a slow spell of the machine, which hits both, drops out. */
export const medianRatio = (above: readonly number[], below: readonly number[]): number =>
  median(above.map((value, round) => value / below[round]));
