import { type Computation, ComputationBuilder } from "@hloom/hlo";
import { arrayShape, type DType } from "@hloom/shape";

/** The reducer of a sum. */
export function addition(dtype: DType): Computation {
  const builder = new ComputationBuilder();
  const [lhs, rhs] = [0, 1].map((number) => builder.parameter(number, arrayShape(dtype)));
  return builder.build("add", builder.binary("add", lhs, rhs));
}
