import type { Instruction } from "@hloom/hlo";
import { arrayShape, tupleShape } from "@hloom/shape";
import { resultSizes } from "./data-movement.js";
import type { OpContext, Rule, Rules } from "./op-context.js";

const RNG_ALGORITHMS = { DEFAULT: "rng_default", THREE_FRY: "rng_three_fry", PHILOX: "rng_philox" } as const;

export function rngBitGenerator(op: OpContext, state: Instruction, sizes: readonly number[]): Instruction {
  const algorithm = RNG_ALGORITHMS[op.attributes.choice("rng_algorithm", ["DEFAULT", "THREE_FRY", "PHILOX"])];
  const shape = tupleShape([state.shape, arrayShape(op.resultDType(1), sizes)]);
  return op.builder.add({ opcode: "rng-bit-generator", algorithm }, [state], shape);
}

const batchNorm =
  (opcode: "batch-norm-grad" | "batch-norm-inference" | "batch-norm-training"): Rule =>
  ({ builder, attributes, operands }) => {
    const epsilon = Math.fround(attributes.float("epsilon"));
    return builder.add({ opcode, epsilon, featureIndex: attributes.integer("feature_index") }, operands);
  };

export const numericRules: Rules = {
  batch_norm_grad: batchNorm("batch-norm-grad"),
  batch_norm_inference: batchNorm("batch-norm-inference"),
  batch_norm_training: batchNorm("batch-norm-training"),
  cholesky: ({ builder, attributes, operands }) =>
    builder.add({ opcode: "cholesky", lower: attributes.boolean("lower", false) }, operands),
  fft: ({ builder, attributes, operands }) => {
    const fftType = attributes.choice("fft_type", ["FFT", "IFFT", "RFFT", "IRFFT"]);
    return builder.add({ opcode: "fft", fftType, fftLength: attributes.integers("fft_length") }, operands);
  },
  rng: (op) => {
    const [a, b, shape] = op.tensors(3);
    const isUniform = op.attributes.choice("rng_distribution", ["UNIFORM", "NORMAL"]) === "UNIFORM";
    const result = arrayShape(op.resultDType(), resultSizes(op, shape));
    return op.builder.add({ opcode: "rng", distribution: isUniform ? "rng_uniform" : "rng_normal" }, [a, b], result);
  },
  rng_bit_generator: (op) => rngBitGenerator(op, op.tensors(1)[0], op.resultShape(1).dimensions),
  triangular_solve: ({ builder, attributes, operands }) =>
    builder.add(
      {
        opcode: "triangular-solve",
        leftSide: attributes.boolean("left_side"),
        lower: attributes.boolean("lower"),
        unitDiagonal: attributes.boolean("unit_diagonal"),
        transposeA: attributes.choice("transpose_a", ["NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]),
      },
      operands,
    ),
};
