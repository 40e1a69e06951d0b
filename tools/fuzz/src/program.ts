import type { BackendLimits } from "@hloom/compiler";
import { type HloModule, type Instruction, printHlo } from "@hloom/hlo";
import { flattenLiteral, type HostArray, type Literal, leafShapes, readScalar } from "@hloom/shape";

/** A module with all that a test of it needs. */
export interface Program {
  readonly module: HloModule;
  readonly args: readonly Literal[];
  /** The arrays among `args` to bind at compile time. */
  readonly bound: ReadonlySet<HostArray>;
  /** For the entry's instructions whose floats are not fixed to the bit, by name. */
  readonly tolerances: ReadonlyMap<string, number>;
  /** Laid over the backend's own, as another device's might be. */
  readonly limits: Partial<BackendLimits>;
  /** Whether to use FMA on the CPU and subgroups on a GPU, where there are any. */
  readonly optionalFeatures: boolean;
}

const MAX_LINE = 240;
const MAX_VALUES = 24;

/** A program of exact results, with nothing bound. */
export const plainProgram = (module: HloModule, args: readonly Literal[]): Program => ({
  module,
  args,
  bound: new Set(),
  tolerances: new Map(),
  limits: {},
  optionalFeatures: true,
});

/** One for each array of the result. */
export function resultTolerances({ module, tolerances }: Program): number[] {
  const within = ({ opcode, operands, name, shape }: Instruction): number[] =>
    opcode === "tuple" ? operands.flatMap(within) : leafShapes(shape).map(() => tolerances.get(name) ?? 0);
  return within(module.entry.root);
}

export const formatScalar = (value: number | bigint): string => (Object.is(value, -0) ? "-0" : String(value));

/** HLO text, with the arguments and the settings in comments. Long constants are cut short. */
export function formatProgram({ module, args, bound, limits, optionalFeatures }: Program): string {
  const inputs = flattenLiteral(args).map((array, i) => {
    const { length } = array.data;
    const values = Array.from({ length: Math.min(length, MAX_VALUES) }, (_, at) => formatScalar(readScalar(array, at)));
    const role = bound.has(array) ? " (bound)" : "";
    return `// input ${i}${role}: ${array.dtype}[${array.shape}] ${values.join(" ")}${length > MAX_VALUES ? " …" : ""}`;
  });
  const settings = `// FMA or subgroups: ${optionalFeatures ? "if any" : "off"}; limits: ${JSON.stringify(limits)}`;
  const lines = [...printHlo(module).trimEnd().split("\n"), ...inputs, settings];
  const isLongData = (line: string) => line.length > MAX_LINE && /constant\(|^\/\//.test(line);
  return lines.map((line) => (isLongData(line) ? `${line.slice(0, MAX_LINE)}…` : line)).join("\n");
}
