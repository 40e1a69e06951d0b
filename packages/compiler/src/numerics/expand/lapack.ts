import { type ComputationBuilder, dimensionsOf, type Instruction, Term } from "@hloom/hlo";
import { componentType, elementCount, isComplex } from "@hloom/shape";
import { setPlan } from "../../kernel/plan.js";
import type { Target } from "../../target.js";
import { callRoutine, type FloatType, lapackOf } from "../routine.js";
import { blockSizes, panelsPay, spectralFits, tridiagonalFits } from "../sizes.js";
import { Blocked } from "./blocked.js";
import { complexCholesky, complexSolve } from "./complex.js";
import { Matrices } from "./matrices.js";

/** Compiles a call to LAPACK. It stays on the host if it is of another routine, or too large for the target. */
export function expandLapack(
  call: Instruction<"custom-call">,
  builder: ComputationBuilder,
  target: Target,
): Instruction | undefined {
  const routine = lapackOf(call);
  if (!routine) return undefined;
  const [a, second] = [new Matrices(builder, call.operands[0]), call.operands[1]];
  const isReal = !isComplex(a.term.dtype);
  const dtype = (isReal ? a.term.dtype : componentType(a.term.dtype)) as FloatType;
  if (!isReal && routine.kind !== "potrf" && routine.kind !== "trsm") return undefined;
  if (routine.kind === "gtsv") {
    if (!tridiagonalFits(a.term.dimensions[a.term.dimensions.length - 1], dtype, target)) return undefined;
    const unused = call.operands.slice(0, 3).map((diagonal) => builder.splatLike(diagonal, 0));
    return builder.tuple([...unused, ...callRoutine(builder, routine, call.operands).slice(3)]);
  }
  if (routine.kind === "syevd" || routine.kind === "gesdd") {
    if (spectralFits(routine, a.rows, a.columns, dtype, target)) setPlan(call, routine);
    return undefined;
  }
  const hasTallPanels = routine.kind !== "potrf" && routine.kind !== "trsm";
  const sizes = blockSizes(hasTallPanels ? a.rows : 1, a.columns, dtype, target);
  if (!sizes) return undefined;
  const inPanels = routine.kind === "orgqr" ? dimensionsOf(second)[a.batch.length] : Math.min(a.rows, a.columns);
  if (hasTallPanels && !panelsPay(inPanels, elementCount(a.batch), sizes, target)) return undefined;
  const blocked = new Blocked(sizes);
  const results = (...values: Instruction[]): Instruction =>
    call.shape.kind === "tuple" ? builder.tuple(values) : values[0];
  switch (routine.kind) {
    case "trsm": {
      const [b, { isAdjoint = false }] = [a.wrap(second), routine];
      return results((isReal ? blocked.solve(a, b, routine) : complexSolve(blocked, a, b, routine, isAdjoint)).value);
    }
    case "potrf": {
      const { factor, info } = isReal ? blocked.cholesky(a, routine.lower) : complexCholesky(blocked, a, routine.lower);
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
