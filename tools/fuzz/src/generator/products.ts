import { dimensionsOf, dtypeOf, type Instruction, inferShape, type Op } from "@hloom/hlo";
import { arrayShape, asArray, bitWidth, type DType, elementCount, isFloat } from "@hloom/shape";
import { combined } from "./elementwise.js";
import { range } from "./random.js";
import { MAX_WORK, windowOver } from "./reductions.js";
import type { Scope, Step } from "./scope.js";

const numericType = (s: Scope, dtype = s.dtype()): DType => (dtype === "pred" ? "f32" : dtype);

/** The product, sometimes in a wider type, and sometimes with an epilogue. */
function product(s: Scope, op: Op, operands: readonly Instruction[]): Instruction[] {
  const shapes = operands.map(({ shape }) => shape);
  const { dtype, dimensions } = asArray(inferShape(op, shapes));
  const wider = bitWidth(dtype) >= 64 || s.random.chance(0.7) ? dtype : isFloat(dtype) ? "f32" : "s32";
  const tamed = operands.map((operand) => s.tamed(operand));
  const sum = s.b.add(op, tamed, arrayShape(wider, dimensions));
  return s.random.chance(0.5) ? [sum] : [sum, combined(s, sum, s.like(sum))];
}

/** Weights that are stored narrow, as in a quantised model. */
const weights = (s: Scope, dtype: DType, sizes: readonly number[]): Instruction =>
  s.random.chance(0.15) ? s.converted(s.shaped(s.random.pick(["bf16", "s8"]), sizes), dtype) : s.shaped(dtype, sizes);

const dot: Step = (s) => {
  const { random } = s;
  const first = random.chance(0.5) ? s.any(1) : s.shaped(s.dtype(), s.sizes(random.int(1, 3)));
  const dtype = numericType(s, dtypeOf(first));
  const sizes = dimensionsOf(first);
  const order = random.shuffled(range(sizes.length));
  const contracting = order.splice(0, random.pick([0, 1, 1, 1, 1, 2]));
  const batch = order.splice(0, random.pick([0, 0, 1, 2]));
  const shared = [...batch, ...contracting].map((i) => sizes[i]);
  const room = Math.min(
    MAX_WORK / elementCount(sizes),
    (4 * s.maxElements) / elementCount([...batch, ...order].map((i) => sizes[i])),
    200,
  );
  const unordered = [...shared, ...s.sizes(random.pick([0, 1, 1, 1, 2]), room || 1)];
  // An empty operand bounds none of its other dimensions.
  if (sizes.includes(0) && elementCount(unordered) > MAX_WORK) return [];
  const places = random.shuffled(range(unordered.length));
  const second = weights(
    s,
    dtype,
    places.map((i) => unordered[i]),
  );
  const paired = range(shared.length).map((i) => places.indexOf(i));
  const sides = [
    { operand: s.converted(first, dtype), batch, contracting },
    { operand: second, batch: paired.slice(0, batch.length), contracting: paired.slice(batch.length) },
  ];
  const [lhs, rhs] = random.chance(0.7) ? sides : sides.toReversed();
  const op: Op = {
    opcode: "dot",
    lhsBatchDims: lhs.batch,
    lhsContractingDims: lhs.contracting,
    rhsBatchDims: rhs.batch,
    rhsContractingDims: rhs.contracting,
  };
  return product(s, op, [lhs.operand, rhs.operand]);
};

const convolution: Step = (s) => {
  const { random } = s;
  const dtype = numericType(s);
  const image = s.sizes(random.pick([0, 1, 1, 2, 2, 2, 3]), 150);
  const window = image.map((size) => ({ ...windowOver(s, size), windowReversal: random.chance(0.15) }));
  const groups = random.pick([1, 1, 1, 2, 3, 8]);
  const [featureGroupCount, batchGroupCount] = random.chance(0.75) ? [groups, 1] : [1, groups];
  const [batch, inputs, outputs] = [
    random.int(1, 2),
    random.pick([1, 1, 2, 3, 5, 8]),
    random.pick([1, 1, 2, 4, 9, 19]),
  ];
  const taps = window.map(({ size }) => size);
  const dilation = window.map(({ baseDilation }) => baseDilation);
  if (elementCount([...image, ...taps, ...dilation, batch, inputs, outputs, groups]) > MAX_WORK) return [];

  const [lhsAt, rhsAt, resultAt] = range(3).map(() => random.shuffled(range(image.length + 2)));
  const arranged = (places: readonly number[], sizes: readonly number[]) =>
    sizes.map((_, i) => sizes[places.indexOf(i)]);
  const dimLabels = {
    inputBatch: lhsAt[0],
    inputFeature: lhsAt[1],
    inputSpatial: lhsAt.slice(2),
    kernelInputFeature: rhsAt[0],
    kernelOutputFeature: rhsAt[1],
    kernelSpatial: rhsAt.slice(2),
    outputBatch: resultAt[0],
    outputFeature: resultAt[1],
    outputSpatial: resultAt.slice(2),
  };
  return product(s, { opcode: "convolution", window, dimLabels, featureGroupCount, batchGroupCount }, [
    s.shaped(dtype, arranged(lhsAt, [batch * batchGroupCount, inputs * featureGroupCount, ...image])),
    weights(s, dtype, arranged(rhsAt, [inputs, outputs * groups, ...taps])),
  ]);
};

export const PRODUCT_STEPS = [dot, dot, convolution];
