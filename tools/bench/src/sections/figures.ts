import { type Context, measureEach, type Section } from "../context.js";
import type { Figure } from "../results.js";

/** Gives one figure or several, or none if this machine cannot measure it. */
export interface Probe {
  readonly name: string;
  measure(context: Context): Promise<Omit<Figure, "name">[]>;
}

export const figures = (section: "tfjs" | "overheads" | "scale", probes: readonly Probe[]): Section => ({
  names: () => probes.map(({ name }) => name),
  async run(context) {
    context.results[section] = await measureEach(context, probes, async ({ name, measure }) =>
      (await measure(context)).map((figure) => ({ name, ...figure })),
    );
  },
});
