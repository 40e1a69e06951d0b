import { computationsPostOrder, type HloModule, type InputOutputAlias, verifyModule } from "@hloom/hlo";
import { arrayShape, compatible, flattenLiteral, leafShapes, type Shape, tupleShape } from "@hloom/shape";
import type { Program } from "../program.js";
import { packed, randomNesting } from "./nesting.js";
import { Random, range } from "./random.js";
import { Boundary, Scope } from "./scope.js";
import { THEME_NAMES, THEMES, type Theme, type ThemeName } from "./themes.js";

export interface GeneratorOptions {
  /** By default the seed chooses. */
  readonly theme?: ThemeName;
  /** Keeps to what a GPU has and computes exactly. */
  readonly forGpu?: boolean;
}

/** The most elements of an array, and the most steps. The interpreter's time goes with their product. */
const SCALES = [
  [24, 30],
  [24, 14],
  [200, 20],
  [200, 14],
  [200, 8],
  [200, 8],
  [2000, 8],
  [2000, 5],
  [2000, 3],
  [40_000, 2],
] as const;
const LOTTERY = THEME_NAMES.flatMap((name) => range(THEMES[name].weight).map(() => name));

function randomAliases(random: Random, { entry }: HloModule): InputOutputAlias[] {
  const donors = random.shuffled(
    entry.parameters().flatMap(({ number, shape }) => leafShapes(shape).map((leaf) => ({ number, ...leaf }))),
  );
  return leafShapes(entry.root.shape).flatMap(({ index, shape }) => {
    const at = donors.findIndex((donor) => compatible(donor.shape, shape));
    return donors.splice(at, at < 0 ? 0 : 1).map((donor) => ({
      outputIndex: index,
      parameterNumber: donor.number,
      parameterIndex: donor.index,
      kind: random.pick(["may-alias", "must-alias"]),
    }));
  });
}

function scrambleLayouts(random: Random, module: HloModule): void {
  const scrambled = (shape: Shape): Shape => {
    if (shape.kind !== "array") return shape.kind === "tuple" ? tupleShape(shape.elements.map(scrambled)) : shape;
    return arrayShape(shape.dtype, shape.dimensions, { minorToMajor: random.shuffled(range(shape.dimensions.length)) });
  };
  for (const { instructions } of computationsPostOrder(module.entry))
    for (const instruction of random.subset(instructions)) instruction.shape = scrambled(instruction.shape);
  const { entry } = module;
  const parameters = entry.parameters().map(({ shape }) => scrambled(shape));
  if (random.chance(0.5)) module.entryComputationLayout = { parameters, result: scrambled(entry.root.shape) };
}

/** A well-typed program. The specification fixes its results to the bit, but for NaNs' payloads and its motifs. */
export function randomProgram(seed: number, options: GeneratorOptions = {}): Program & { readonly theme: ThemeName } {
  const random = new Random(seed);
  const drawn = random.pick(LOTTERY);
  const { theme = drawn, forGpu = false } = options;
  const { steps, centrepieces }: Theme = THEMES[theme];
  const [maxElements, maxSteps] = centrepieces ? [200, 0] : random.pick(SCALES);
  const boundary = new Boundary();
  const s = new Scope(random, maxElements, 0, forGpu, boundary);
  // A GPU's driver takes long over each kernel.
  s.run(steps, centrepieces ? random.pick([0, 0, 2]) : random.int(1, forGpu ? Math.ceil(maxSteps / 3) : maxSteps));
  const centre = centrepieces ? [random.pick(centrepieces)(s)].flat() : [s.any()];

  // What nothing reads is a result, so that little of the program is dead.
  const read = new Set(s.b.instructions.flatMap(({ operands }) => operands));
  const unread = random.subset(
    s.values.filter((value) => !read.has(value)),
    0.9,
  );
  const results = random.shuffled([...unread, ...centre, ...boundary.rounded, ...random.subset(s.values, 0.05)]);
  const entry = s.b.build("main", packed(s.b, randomNesting(random, results.length), results));
  const module: HloModule = { name: `seed_${seed}`, entry, inputOutputAlias: [] };
  if (random.chance(0.4)) module.inputOutputAlias = randomAliases(random, module);
  if (random.chance(0.15)) scrambleLayouts(random, module);
  verifyModule(module);

  const { args, weights, tolerances } = boundary;
  const bound = random.subset(flattenLiteral(args), random.pick(centrepieces ? [0, 0, 0, 0.3] : [0, 0, 0.3, 0.7]));
  return {
    theme,
    module,
    args,
    bound: new Set([...bound, ...weights]),
    tolerances,
    limits: random.chance(0.2) ? { maxKernelArguments: 6 } : {},
    optionalFeatures: random.chance(0.5),
  };
}
