/** Single ops with enough work for several threads, whole tiles and their remainders. */
import { dimensionsOf } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { combined } from "./elementwise.js";
import { dot } from "./motifs/model.js";
import { range } from "./random.js";
import { monoidReducer } from "./reductions.js";
import { arrayOf, type Step } from "./scope.js";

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

export const LARGE_STEPS = [transpose, product, scatterRows];
