/** Single ops with enough work for several threads, whole tiles and their remainders. */
import { dimensionsOf, dtypeOf, type Op, windowDimension } from "@hloom/hlo";
import { elementCount, isFloat } from "@hloom/shape";
import { combined } from "./elementwise.js";
import { dot } from "./motifs/model.js";
import { range } from "./random.js";
import { foldOf, monoidReducer, scanned } from "./reductions.js";
import { arrayOf, type Step, scalarComputation } from "./scope.js";

const SIDES = [4, 8, 15, 16, 31, 32, 33, 64, 65, 100, 128, 131, 257];
const MAX_ELEMENTS = 40_000;

const transpose: Step = (s) => {
  const { b, random } = s;
  const sides = [random.pick(SIDES), random.pick(SIDES)];
  const others = s.sizes(random.int(0, 2), MAX_ELEMENTS / elementCount(sides));
  const x = s.fresh(s.dtype(), random.shuffled([...sides, ...others]));
  const y = b.transpose(random.chance(0.3) ? combined(s, x, x) : x, random.shuffled(range(dimensionsOf(x).length)));
  return random.chance(0.4) ? combined(s, y, s.like(y)) : y;
};

const product: Step = (s) => {
  const { random } = s;
  const dtype = random.pick(["f32", "f32", "f32", "s32", "bf16"]);
  const [rows, columns] = [random.pick([1, 2, 5, ...SIDES]), random.pick([1, ...SIDES])];
  const depth = random.pick(
    [...SIDES, 515, 1030].filter((size) => size * (rows * columns + 20 * (rows + columns)) < 3e6),
  );
  const [lhs, rhs] = [rows, columns].map((free): Parameters<typeof dot>[1] => {
    const contracting = random.int(0, 1);
    const stored = s.fresh(random.pick([dtype, dtype, dtype, "s8", "bf16"]), [free].toSpliced(contracting, 0, depth));
    return [s.tamed(s.converted(stored, dtype)), contracting];
  });
  return dot(s.b, lhs, rhs);
};

/** The gradient of an embedding, or a segment sum: many rows that land on few, some of them outside. */
const scatterRows: Step = (s) => {
  const { random } = s;
  const dtype = random.pick(["f32", "f32", "s32"]);
  const row = random.pick([[], [3], [16], [33], [64], [130]]);
  const [rows, updates] = [random.pick([1, 7, 50, 200]), random.pick([5, 64, 130, row.length > 0 ? 200 : 9001])];
  const indices = arrayOf("s32", [updates, 1], () => random.int(-1, rows));
  const indicesAreSorted = random.chance(0.3);
  if (indicesAreSorted) indices.data.sort();
  return s.b.add(
    {
      opcode: "scatter",
      updateWindowDims: row.map(() => 1),
      insertedWindowDims: [0],
      scatterDimsToOperandDims: [0],
      inputBatchingDims: [],
      scatterIndicesBatchingDims: [],
      indexVectorDim: 1,
      indicesAreSorted,
      toApply: monoidReducer(s, dtype),
    },
    [s.tamed(s.shaped(dtype, [rows, ...row])), s.input(indices), s.tamed(s.fresh(dtype, [updates, ...row]))],
  );
};

/** Long lines of keys that use all their bits. They come straight from outside, so even a NaN has a known place. */
const sortLines: Step = (s) => {
  const { b, random } = s;
  const dtype = s.supported(random.pick(["f32", "f32", "f32", "s32", "u32", "f16", "bf16", "s8", "f64"]));
  const isTotal = isFloat(dtype) && random.chance(0.6);
  const odd = [0, -0, 1, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, ...(isTotal ? [Number.NaN] : [])];
  const key = () => (!isFloat(dtype) ? random.bits() : random.chance(0.2) ? random.pick(odd) : 300 * random.uniform());
  const length = random.pick([39, 40, 67, 256, 257, 1031]);
  const others = s.sizes(random.int(0, 2), 3000 / length);
  const dimension = random.chance(0.6) ? others.length : random.int(0, others.length);
  const sizes = others.toSpliced(dimension, 0, length);
  const keys = s.input(arrayOf(dtype, sizes, key));
  if (dimension === others.length && random.chance(0.25))
    return s.elementsOf(
      b.add({ opcode: "topk", k: random.pick([1, 5, 33, length]), largest: random.chance(0.7) }, [keys]),
    );
  const operands = random.chance(0.5) ? [keys] : [keys, b.iota("s32", sizes, dimension)];
  const order: Op = { opcode: "compare", direction: random.pick(["LT", "GT"]), ...(isTotal && { type: "TOTALORDER" }) };
  const toApply = scalarComputation(
    operands.flatMap((operand) => [dtypeOf(operand), dtypeOf(operand)]),
    (inner, [p, q]) => inner.add(order, [p, q]),
  );
  return s.elementsOf(b.add({ opcode: "sort", dimension, isStable: true, toApply }, operands));
};

/** A max pool over images with their channels last, and its gradient. */
const pool: Step = (s) => {
  const { b, random } = s;
  const x = s.fresh("f32", [random.int(1, 2), random.int(3, 12), random.int(3, 12), random.pick([3, 8, 16, 19, 32])]);
  const spatial = windowDimension(random.int(2, 3), {
    stride: random.int(1, 3),
    paddingLow: random.int(0, 1),
    paddingHigh: random.int(0, 1),
  });
  const window = [windowDimension(1), spatial, spatial, windowDimension(1)];
  const [toApply, scatter] = (["maximum", "add"] as const).map((opcode) =>
    scalarComputation(["f32", "f32"], (inner, [p, q]) => inner.binary(opcode, p, q)),
  );
  const select = scalarComputation(["f32", "f32"], (inner, [p, q]) => inner.compare("GE", p, q));
  const pooled = b.add({ opcode: "reduce-window", window, toApply }, [x, s.splat("f32", [], Number.NEGATIVE_INFINITY)]);
  const operands = [x, s.tamed(s.like(pooled)), s.splat("f32", [], 0)];
  return [pooled, b.add({ opcode: "select-and-scatter", window, select, scatter }, operands)];
};

/** Long enough to go in stages, with lengths that do and do not divide. */
const longFold: Step = (s) => {
  const { random } = s;
  const length = random.pick([1024, 2053, 4096, 5000, 9001, 16_384, 33_000]);
  const others = s.sizes(random.int(0, 2), MAX_ELEMENTS / length);
  const { sizes, toApply, operands } = foldOf(s, s.fresh(s.dtype(), random.shuffled([length, ...others])));
  const dimensions = range(sizes.length).filter((i) => sizes[i] === length || random.chance(0.4));
  return s.elementsOf(s.b.add({ opcode: "reduce", dimensions, toApply }, operands));
};

/** The interpreter's time for a scan goes with the square of its length. */
const longScan: Step = (s) => {
  const length = s.random.pick([257, 1031, 1275]);
  return scanned(s, s.fresh(s.random.pick(["f32", "s32"]), s.random.pick([[length], [1, length], [length, 1]])));
};

export const LARGE_STEPS = [
  transpose,
  transpose,
  product,
  product,
  scatterRows,
  sortLines,
  sortLines,
  pool,
  longFold,
  longFold,
  longScan,
];
