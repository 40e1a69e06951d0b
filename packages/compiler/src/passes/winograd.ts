import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { elementCount, hostArray } from "@hloom/shape";
import { VECTOR_LANES } from "../kernel/loop/ir.js";
import type { MatmulTile } from "../kernel/templates/matmul.js";
import { PRODUCTS, TAPS } from "../kernel/templates/winograd.js";

const KERNEL_TRANSFORM = [
  [1, 0, 0],
  [0.5, 0.5, 0.5],
  [0.5, -0.5, 0.5],
  [0, 0, 1],
];

// Measured costs, in multiply-adds.
/** Of transforming one channel of a patch, on the way in or out. */
const CHANNEL_COST = 70;
/** For each pair of channels: of reading the larger kernel from memory, and of transforming it. */
const KERNEL_READ_COST = 80;
const KERNEL_TRANSFORM_COST = 600;

/** Whether Winograd's algorithm applies to a canonical convolution, and costs less than the plain sum. */
export function prefersWinograd(op: Instruction<"convolution">, tile: MatmulTile, isKernelInvariant: boolean): boolean {
  const [images, height, width, outputs] = dimensionsOf(op);
  const inputs = dimensionsOf(op.operands[0])[3];
  const applies =
    op.window.length === 2 &&
    op.window.every(({ size, stride, windowDilation }) => size === 3 && stride === 1 && windowDilation === 1) &&
    op.featureGroupCount === 1 &&
    dtypeOf(op) === "f32" &&
    !op.operandPrecision?.includes("highest") &&
    inputs % VECTOR_LANES === 0 &&
    outputs % tile.columns === 0;
  if (!applies) return false;
  const patches = tile.rows * Math.ceil((images * Math.ceil(height / 2) * Math.ceil(width / 2)) / tile.rows);
  const perPair = PRODUCTS * patches + KERNEL_READ_COST + (isKernelInvariant ? 0 : KERNEL_TRANSFORM_COST);
  const cost = perPair * inputs * outputs + CHANNEL_COST * patches * (inputs + outputs);
  return cost < TAPS * inputs * elementCount(dimensionsOf(op));
}

/** The planes `[input, output]` that the Winograd template reads: the kernel's own, then those of its transform. */
export function withTransform(builder: ComputationBuilder, kernel: Instruction): Instruction {
  const planes = builder.reshape(kernel, [TAPS, ...dimensionsOf(kernel).slice(2)]);
  const factors = KERNEL_TRANSFORM.flatMap((down) =>
    KERNEL_TRANSFORM.flatMap((across) => down.flatMap((p) => across.map((q) => p * q))),
  );
  const transform = builder.add(
    { opcode: "dot", lhsBatchDims: [], rhsBatchDims: [], lhsContractingDims: [1], rhsContractingDims: [0] },
    [builder.constant(hostArray("f32", [PRODUCTS, TAPS], factors)), planes],
  );
  return builder.concatenate([planes, transform], 0);
}
