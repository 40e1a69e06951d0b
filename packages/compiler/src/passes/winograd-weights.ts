import { type ComputationBuilder, dimensionsOf, type Instruction } from "@hloom/hlo";
import { hostArray } from "@hloom/shape";
import { PRODUCTS, TAPS } from "../kernel/threads/plan/winograd.js";

const KERNEL_TRANSFORM = [
  [1, 0, 0],
  [0.5, 0.5, 0.5],
  [0.5, -0.5, 0.5],
  [0, 0, 1],
];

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
