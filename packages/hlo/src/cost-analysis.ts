import { elementCount, isInteger, isTupleLiteral, leafShapes, readScalar, type Shape } from "@hloom/shape";
import type { Computation } from "./ir/computation.js";
import { calledComputations, dimensionsOf, type Instruction } from "./ir/instruction.js";
import { computationsPostOrder, type HloModule } from "./ir/module.js";
import { isElementwise, type Opcode, type Window } from "./ir/opcodes.js";

/** The work of one run, as the program is written. An operation counts once whatever its dtype. */
export interface Cost {
  /** A multiply-add is two. Moving data and drawing random bits are free. */
  readonly flops: number;
  /** Evaluations of `exponential`, `tanh`, `sqrt` and the like, which are not among the FLOPs. */
  readonly transcendentals: number;
  /** The loops whose trip count is not known. Each is counted as `assumedTrips`, by default one. */
  readonly uncountedLoops: number;
  /** The custom calls, whose work is not known. */
  readonly uncountedCalls: number;
}

type Work = Pick<Cost, "flops" | "transcendentals">;

const TRANSCENDENTAL: ReadonlySet<Opcode> = new Set<Opcode>([
  ...(["acos", "acosh", "asin", "asinh", "atan2", "atanh", "cosh", "cosine", "sine", "sinh", "tan", "tanh"] as const),
  ...(["exponential", "exponential-minus-one", "log", "log-plus-one", "logistic", "erf"] as const),
  ...(["cbrt", "power", "rsqrt", "sqrt"] as const),
]);

const sizeOf = (shape: Shape): number => elementCount(leafShapes(shape)[0]?.shape.dimensions ?? [0]);
const windowSize = (window: Window): number => elementCount(window.map(({ size }) => size));

const slotRead = (instruction: Instruction | undefined): number | undefined =>
  instruction?.opcode === "get-tuple-element" && instruction.operands[0].opcode === "parameter"
    ? instruction.index
    : undefined;

function integerConstant(instruction: Instruction | undefined): number | undefined {
  if (instruction?.opcode !== "constant" || isTupleLiteral(instruction.literal)) return undefined;
  const { literal } = instruction;
  return isInteger(literal.dtype) && literal.shape.length === 0 ? Number(readScalar(literal, 0)) : undefined;
}

/** From XLA's annotation, or from a counter that rises by a constant from one constant to another, as in a scan. */
function tripCount({ backendConfig, condition, body, operands }: Instruction<"while">): number | undefined {
  const annotated = /"known_trip_count"\s*:\s*\{\s*"n"\s*:\s*"?(\d+)/.exec(backendConfig ?? "");
  if (annotated) return Number(annotated[1]);
  const test = condition.root;
  const [initial, next] = [operands[0], body.root];
  if (test.opcode !== "compare" || initial.opcode !== "tuple" || next.opcode !== "tuple") return undefined;
  const counter = slotRead(test.operands[0]);
  if (counter === undefined || (test.direction !== "LT" && test.direction !== "LE")) return undefined;
  const update = next.operands[counter];
  const side = update.opcode === "add" ? update.operands.findIndex((operand) => slotRead(operand) === counter) : -1;
  if (side < 0) return undefined;
  const invariant = (instruction: Instruction) => {
    const slot = slotRead(instruction);
    const isHandedOn = slot !== undefined && slotRead(next.operands[slot]) === slot;
    return integerConstant(isHandedOn ? initial.operands[slot] : instruction);
  };
  const start = integerConstant(initial.operands[counter]);
  const [limit, step] = [test.operands[1], update.operands[1 - side]].map(invariant);
  if (start === undefined || limit === undefined || step === undefined || step <= 0) return undefined;
  return Math.max(0, Math.ceil((limit + (test.direction === "LE" ? 1 : 0) - start) / step));
}

/** The FLOPs of an op itself, less those of the computations that it calls. */
function ownFlops(instruction: Instruction): number {
  const size = sizeOf(instruction.shape);
  const operand = (i: number) => dimensionsOf(instruction.operands[i]);
  switch (instruction.opcode) {
    case "dot":
      return 2 * size * elementCount(instruction.lhsContractingDims.map((d) => operand(0)[d]));
    case "convolution": {
      // Taps on padding count, and those on the holes of a dilated input do not.
      const taps = elementCount(instruction.window.map((window) => window.size / window.baseDilation));
      return Math.round(2 * size * taps * operand(1)[instruction.dimLabels.kernelInputFeature]);
    }
    case "fft": {
      const isReal = instruction.fftType.endsWith("RFFT");
      const points = instruction.fftType === "RFFT" ? elementCount(operand(0)) : size;
      return Math.round((isReal ? 2.5 : 5) * points * Math.log2(elementCount(instruction.fftLength) || 1));
    }
    case "cholesky":
      return Math.round((size * (operand(0).at(-1) ?? 0)) / 3);
    case "triangular-solve":
      return size * (operand(0).at(-1) ?? 0);
    default:
      return isElementwise(instruction) && !TRANSCENDENTAL.has(instruction.opcode) ? size : 0;
  }
}

/** How often an op runs each of its `calledComputations`. */
function callCounts(instruction: Instruction, assumedTrips: number): number[] {
  const { shape, operands } = instruction;
  switch (instruction.opcode) {
    case "call":
    case "fusion":
      return [1];
    case "while": {
      const trips = tripCount(instruction) ?? assumedTrips;
      return [trips + 1, trips];
    }
    case "map":
      return [sizeOf(shape)];
    case "reduce":
      return [sizeOf(operands[0].shape)];
    case "reduce-window":
      return [sizeOf(shape) * windowSize(instruction.window)];
    case "select-and-scatter":
      return [sizeOf(operands[1].shape) * (windowSize(instruction.window) - 1), sizeOf(operands[1].shape)];
    case "scatter":
      return [sizeOf(operands[operands.length - 1].shape)];
    case "sort":
      return [sizeOf(shape) * Math.ceil(Math.log2(dimensionsOf(operands[0])[instruction.dimension] || 1))];
    default:
      return [];
  }
}

/** Counts the work of a verified module. A conditional counts as its dearest branch. */
export function analyzeCost({ entry }: HloModule, { assumedTrips = 1 }: { readonly assumedTrips?: number } = {}): Cost {
  const works = new Map<Computation, Work>();
  const workOf = (computation: Computation): Work => works.get(computation) ?? { flops: 0, transcendentals: 0 };
  let [uncountedLoops, uncountedCalls] = [0, 0];
  for (const computation of computationsPostOrder(entry)) {
    let [flops, transcendentals] = [0, 0];
    for (const instruction of computation.instructions) {
      flops += ownFlops(instruction);
      if (TRANSCENDENTAL.has(instruction.opcode)) transcendentals += sizeOf(instruction.shape);
      if (instruction.opcode === "custom-call") uncountedCalls++;
      if (instruction.opcode === "while" && tripCount(instruction) === undefined) uncountedLoops++;
      const called = calledComputations(instruction).map(workOf);
      const isBranch = instruction.opcode === "conditional";
      if (isBranch) called.sort((a, b) => b.flops + b.transcendentals - a.flops - a.transcendentals);
      for (const [i, count] of (isBranch ? [1] : callCounts(instruction, assumedTrips)).entries()) {
        flops += count * called[i].flops;
        transcendentals += count * called[i].transcendentals;
      }
    }
    works.set(computation, { flops, transcendentals });
  }
  return { ...workOf(entry), uncountedLoops, uncountedCalls };
}
