import type { BackendLimits } from "@hloom/compiler";
import { type HloModule, type InputOutputAlias, verifyModule } from "@hloom/hlo";
import { compatible, type HostArray } from "@hloom/shape";
import { controlFlowSteps } from "./control-flow.js";
import { ELEMENTWISE_STEPS } from "./elementwise.js";
import { MOVEMENT_STEPS, UPDATE_STEPS } from "./movement.js";
import { PRODUCT_STEPS } from "./products.js";
import { Random, range } from "./random.js";
import { REDUCTION_STEPS } from "./reductions.js";
import { Scope, type Step } from "./scope.js";

const PLAIN = [...ELEMENTWISE_STEPS, ...MOVEMENT_STEPS];
const EVERYTHING = [...PLAIN, ...UPDATE_STEPS, ...REDUCTION_STEPS, ...PRODUCT_STEPS];
const often = (steps: readonly Step[], times: number): Step[] => range(times).flatMap(() => steps);

/** What each kind of program is made of. */
export const THEMES = {
  elementwise: ELEMENTWISE_STEPS,
  "index maps": [...PLAIN, ...often(MOVEMENT_STEPS, 3)],
  updates: [...PLAIN, ...often(UPDATE_STEPS, 6)],
  reductions: [...PLAIN, ...often(REDUCTION_STEPS, 2)],
  products: [...PLAIN, ...often(PRODUCT_STEPS, 5)],
  "control flow": [...PLAIN, ...often(controlFlowSteps([...EVERYTHING, ...often(PRODUCT_STEPS, 2)]), 5)],
  everything: [...EVERYTHING, ...controlFlowSteps(EVERYTHING)],
} satisfies Record<string, readonly Step[]>;

export type Theme = keyof typeof THEMES;

export interface RandomProgram {
  readonly module: HloModule;
  readonly inputs: readonly HostArray[];
  /** The inputs to bind at compile time. */
  readonly bound: readonly number[];
  readonly threads: number;
  /** Laid over the CPU's own, as another backend might. */
  readonly limits: Partial<BackendLimits>;
}

/** A well-typed program whose results the specification fixes to the bit, but for the payloads of NaNs. */
export function randomProgram(theme: Theme, seed: number, forGpu = false): RandomProgram {
  const random = new Random(seed);
  const inputs: HostArray[] = [];
  const s = new Scope(random, random.pick([24, 200, 200, 2000, 2000, 40_000]), 0, forGpu, inputs);
  s.run(THEMES[theme], random.pick([1, 2, 3, 5, 8, 14, random.int(5, 40)]));

  // What nothing reads is a result, so that little of the program is dead.
  const read = new Set(s.b.instructions.flatMap(({ operands }) => operands));
  const unread = s.values.filter((value) => !read.has(value));
  const results = random.shuffled([...random.subset(unread, 0.8), ...range(random.int(1, 2)).map(() => s.any())]);
  const entry = s.b.build("main", s.b.tuple(results));

  const donors = random.chance(0.4) ? random.shuffled(entry.parameters()) : [];
  const inputOutputAlias = results.flatMap(({ shape }, i): InputOutputAlias[] => {
    const at = donors.findIndex((donor) => compatible(donor.shape, shape));
    if (at < 0) return [];
    return [
      { outputIndex: [i], parameterNumber: donors.splice(at, 1)[0].number, parameterIndex: [], kind: "may-alias" },
    ];
  });
  const module = { name: "random", entry, inputOutputAlias };
  verifyModule(module);
  const bound = random.subset(range(inputs.length), random.pick([0, 0, 0.3, 0.7]));
  return {
    module,
    inputs,
    bound,
    threads: random.int(1, 2),
    limits: random.chance(0.2) ? { maxKernelArguments: 6 } : {},
  };
}
