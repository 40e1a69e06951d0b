import {
  type BinaryOpcode,
  type Computation,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  type WindowDimension,
  windowDimension,
} from "@hloom/hlo";
import { type DType, type DTypeKind, dtypeKind, elementCount, isComplex } from "@hloom/shape";
import { combined } from "./elementwise.js";
import { range } from "./random.js";
import { type Scope, type Step, scalarComputation } from "./scope.js";

/** Keeps the interpreter quick. */
export const MAX_WORK = 400_000;

const INTEGER_MONOIDS = ["add", "add", "add", "multiply", "maximum", "minimum", "and", "or", "xor"] as const;
const MONOIDS: Record<DTypeKind, readonly BinaryOpcode[]> = {
  pred: ["and", "or", "xor", "maximum", "minimum"],
  signed: INTEGER_MONOIDS,
  unsigned: INTEGER_MONOIDS,
  float: ["add", "add", "maximum", "minimum"],
  complex: ["add"],
};

export function monoidReducer({ random }: Scope, dtype: DType): Computation {
  const opcode = random.pick(MONOIDS[dtypeKind(dtype)]);
  return scalarComputation([dtype, dtype], (b, [x, y]) => b.binary(opcode, x, y));
}

/** The operands and reducer of a fold: by a monoid, or the greatest key with the least of its tags. */
export function foldOf(s: Scope, x: Instruction) {
  const [dtype, sizes] = [dtypeOf(x), dimensionsOf(x)];
  if (isComplex(dtype) || s.random.chance(0.8)) {
    const toApply = monoidReducer(s, dtype);
    const operands = [x, s.shaped(dtype, [])];
    return { sizes, toApply, operands: toApply.root.opcode === "add" ? operands.map((v) => s.tamed(v)) : operands };
  }
  const toApply = scalarComputation([dtype, "s32", dtype, "s32"], (b, [p, i, q, j]) => {
    const tie = b.binary("and", b.compare("EQ", p, q), b.compare("LT", i, j));
    const first = b.binary("or", b.compare("GT", p, q), tie);
    if (s.random.chance(0.8)) return b.tuple([b.select(first, p, q), b.select(first, i, j)]);
    const pairs = [b.tuple([p, i]), b.tuple([q, j])];
    const branchComputations = pairs.map(({ shape }) => {
      const branch = s.inner().b;
      return branch.build("branch", branch.parameter(0, shape));
    });
    return b.add({ opcode: "conditional", branchComputations }, [first, ...pairs]);
  });
  const operands = [s.tamed(x), s.shaped("s32", sizes), s.tamed(s.shaped(dtype, [])), s.shaped("s32", [])];
  return { sizes, toApply, operands };
}

const reduce: Step = (s) => {
  const { sizes, toApply, operands } = foldOf(s, s.any(1));
  const dimensions = s.random.shuffled(s.random.subset(range(sizes.length), 0.6));
  return s.elementsOf(s.b.add({ opcode: "reduce", dimensions, toApply }, operands));
};

export function windowOver({ random }: Scope, size: number, dilated = true): WindowDimension {
  const dilation = () => (dilated ? random.pick([1, 1, 1, 1, 2, 3]) : 1);
  const padding = () => random.pick([0, 0, 1, 1, 2, dilated && size > 2 ? -1 : 0]);
  return windowDimension(random.pick([1, 2, 2, 3, 3, 5]), {
    stride: random.pick([1, 1, 2, 3]),
    paddingLow: padding(),
    paddingHigh: padding(),
    windowDilation: dilation(),
    baseDilation: dilation(),
  });
}

const workOf = (sizes: readonly number[], window: readonly WindowDimension[]): number =>
  elementCount(window.map(({ size, baseDilation }, i) => size * (sizes[i] * baseDilation + 2)));

const reduceWindow: Step = (s) => {
  const { sizes, toApply, operands } = foldOf(s, s.any(1));
  const window = sizes.map((size) => (s.random.chance(0.5) ? windowOver(s, size) : windowDimension(1)));
  if (workOf(sizes, window) > MAX_WORK) return [];
  return s.elementsOf(s.b.add({ opcode: "reduce-window", window, toApply }, operands));
};

/** A running fold of `x` along one dimension. */
export function scanned(s: Scope, x: Instruction): Instruction[] {
  const { sizes, toApply, operands } = foldOf(s, x);
  const dimension = s.random.int(0, sizes.length - 1);
  const length = sizes[dimension];
  if (length === 0 || length * elementCount(sizes) > 4 * MAX_WORK) return [];
  const running = windowDimension(length, { [s.random.pick(["paddingLow", "paddingHigh"])]: length - 1 });
  const window = sizes.map((_, i) => (i === dimension ? running : windowDimension(1)));
  return s.elementsOf(s.b.add({ opcode: "reduce-window", window, toApply }, operands));
}

const scan: Step = (s) => scanned(s, s.any(1));

/** As in softmax and layer norm: each row is combined with a fold of itself, a few times over. */
const rowPasses: Step = (s) => {
  const { b, random } = s;
  const length = random.pick([32, 33, 47, 64, 130]);
  let x = random.chance(0.3)
    ? s.any(2)
    : s.shaped(s.dtype(), [...s.sizes(random.int(1, 2), 8 + s.maxElements / length), length]);
  const [dtype, sizes] = [dtypeOf(x), dimensionsOf(x)];
  const rows = range(sizes.length - 1);
  return range(random.int(1, 3)).flatMap(() => {
    const op = { opcode: "reduce", dimensions: [rows.length], toApply: monoidReducer(s, dtype) } as const;
    const folded = b.add(op, [s.tamed(x), s.splat(dtype, [], 0)]);
    const statistic = random.chance(0.5) ? combined(s, folded, s.like(folded)) : folded;
    // A row that reads its neighbours, or itself backwards, must see them finished.
    const reversed = random.chance(0.2) ? random.subset(range(sizes.length)) : [];
    x = combined(s, b.add({ opcode: "reverse", dimensions: reversed }, [x]), b.broadcast(statistic, sizes, rows));
    return [statistic, x];
  });
};

const selectAndScatter: Step = (s) => {
  const x = s.any(1);
  const [dtype, sizes] = [dtypeOf(x), dimensionsOf(x)];
  const window = sizes.map((size) => (s.random.chance(0.6) ? windowOver(s, size, false) : windowDimension(1)));
  if (workOf(sizes, window) > MAX_WORK) return [];
  const scatter = monoidReducer(s, dtype);
  const select = scalarComputation([dtype, dtype], (b, [p, q]) => b.compare(s.random.pick(["GE", "LE", "GT"]), p, q));
  const initial = s.tamed(s.shaped(dtype, []));
  const pooled = s.b.add({ opcode: "reduce-window", window, toApply: scatter }, [x, initial]);
  return s.b.add({ opcode: "select-and-scatter", window, select, scatter }, [x, s.tamed(s.like(pooled)), initial]);
};

const sort: Step = (s) => {
  const keys = s.tamed(s.anyReal(1));
  const sizes = dimensionsOf(keys);
  const operands = [keys, ...range(s.random.int(0, 2)).map(() => s.shaped(s.dtype(), sizes))];
  const toApply = scalarComputation(
    operands.flatMap((operand) => [dtypeOf(operand), dtypeOf(operand)]),
    (b, [p, q]) => b.compare(s.random.pick(["LT", "GT"]), p, q),
  );
  const dimension = s.random.int(0, sizes.length - 1);
  return s.elementsOf(s.b.add({ opcode: "sort", dimension, isStable: true, toApply }, operands));
};

const topK: Step = (s) => {
  const x = s.tamed(s.anyReal(1));
  const length = dimensionsOf(x).at(-1) ?? 0;
  const k = Math.min(length, s.random.pick([1, 3, s.random.int(0, length)]));
  return s.elementsOf(s.b.add({ opcode: "topk", k, largest: s.random.chance(0.7) }, [x]));
};

export const REDUCTION_STEPS = [reduce, reduce, reduce, reduceWindow, scan, rowPasses, selectAndScatter, sort, topK];
