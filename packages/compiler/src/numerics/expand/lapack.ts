import { type ComputationBuilder, type Instruction, Term } from "@hloom/hlo";
import { setPlan } from "../../kernel/plan.js";
import type { Target } from "../../target.js";
import { type FloatType, lapackOf } from "../routine.js";
import { blockSizes, spectralFits } from "../sizes.js";
import { Blocked } from "./blocked.js";
import { Matrices } from "./matrices.js";

/** Compiles a call to LAPACK. It stays on the host if it is of another routine, or if a task has no room for it. */
export function expandLapack(
  call: Instruction<"custom-call">,
  builder: ComputationBuilder,
  target: Target,
): Instruction | undefined {
  const routine = lapackOf(call);
  if (!routine) return undefined;
  const [a, second] = [new Matrices(builder, call.operands[0]), call.operands[1]];
  const dtype = a.term.dtype as FloatType;
  if (routine.kind === "syevd" || routine.kind === "gesdd") {
    if (spectralFits(routine, a.rows, a.columns, dtype, target)) setPlan(call, routine);
    return undefined;
  }
  const sizes = blockSizes(routine.kind === "potrf" || routine.kind === "trsm" ? 1 : a.rows, a.columns, dtype, target);
  if (!sizes) return undefined;
  const blocked = new Blocked(sizes);
  const results = (...values: Instruction[]): Instruction =>
    call.shape.kind === "tuple" ? builder.tuple(values) : values[0];
  switch (routine.kind) {
    case "trsm":
      return results(blocked.solve(a, a.wrap(second), routine).value);
    case "potrf": {
      const { factor, info } = blocked.cholesky(a, routine.lower);
      return results(factor.value, info.instruction);
    }
    case "getrf": {
      const { factors, pivots, info } = blocked.lu(a);
      return results(factors.value, pivots.instruction, info.instruction);
    }
    case "geqrf": {
      const { packed, taus } = blocked.qr(a);
      return results(packed.value, taus);
    }
    case "orgqr":
      return results(blocked.productOfReflectors(a, new Term(builder, second)).value);
  }
}
