import type { XlaOp } from "@hloom/hlo";
import {
  abs,
  add,
  and,
  atan2,
  type BinaryFunction,
  broadcastInDim,
  ceil,
  clamp,
  complex,
  conj,
  constantR0,
  convertElementType,
  div,
  eq,
  floor,
  ge,
  gt,
  le,
  log,
  log1p,
  lt,
  max,
  min,
  mul,
  ne,
  neg,
  or,
  pow,
  rem,
  select,
  shiftLeft,
  shiftRightArithmetic,
  shiftRightLogical,
  sub,
  xor,
} from "@hloom/hlo/ops";
import { bitWidth, isFloat, isInteger, isSigned, isUnsigned } from "@hloom/shape";
import type { XlaOpKernel } from "./context.js";
import { binary } from "./lib/adapters.js";
import { concat, part, precisely, widened } from "./lib/arrays.js";
import { broadcastAll, broadcastTo, tryBroadcastShapes } from "./lib/broadcasting.js";
import { checkDimensions, type Kernels, range, tabulate } from "./lib/checks.js";
import { chlo } from "./lib/chlo.js";

/** Whether truncating division went up, not down, given its remainder. */
const roundedUp = (remainder: XlaOp, y: XlaOp): XlaOp => and(ne(remainder, 0), ne(lt(remainder, 0), lt(y, 0)));

function floorDiv(x: XlaOp, y: XlaOp): XlaOp {
  const quotient = div(x, y);
  if (isUnsigned(x.dtype)) return quotient;
  return isInteger(x.dtype) ? select(roundedUp(rem(x, y), y), sub(quotient, 1), quotient) : floor(quotient);
}

function floorMod(x: XlaOp, y: XlaOp): XlaOp {
  const remainder = rem(x, y);
  return isUnsigned(x.dtype) ? remainder : select(roundedUp(remainder, y), add(remainder, y), remainder);
}

function truncateDiv(x: XlaOp, y: XlaOp): XlaOp {
  const quotient = div(x, y);
  return isFloat(x.dtype) ? select(lt(quotient, 0), ceil(quotient), floor(quotient)) : quotient;
}

const zeroWhereZero = (guard: XlaOp, value: XlaOp): XlaOp => select(eq(guard, 0), 0, value);
const shiftCount = (y: XlaOp): XlaOp => clamp(0, y, bitWidth(y.dtype) - 1);

const equality =
  (comparison: BinaryFunction, ofUnlikeShapes: boolean): XlaOpKernel =>
  (context) => {
    const comparable = tryBroadcastShapes(context.inputShape(0), context.inputShape(1));
    if (comparable || context.boolAttr("incompatible_shape_error")) return binary(comparison)(context);
    return constantR0(context.builder, "pred", ofUnlikeShapes);
  };

const addN: XlaOpKernel = (context) => {
  const terms = context.inputList("inputs");
  for (const [i, term] of terms.entries()) checkDimensions(`input ${i}`, term.dimensions, terms[0].dimensions);
  return convertElementType(
    terms.map(widened).reduce((total, term) => add(total, term)),
    terms[0].dtype,
  );
};

/** The first `Select`: the condition is a scalar, has the values' shape, or picks rows. */
const selectRows: XlaOpKernel = (context) => {
  const [condition, onTrue, onFalse] = [0, 1, 2].map((i) => context.input(i));
  checkDimensions("e", onFalse.dimensions, onTrue.dimensions);
  checkDimensions(
    "the condition",
    condition.dimensions,
    onTrue.dimensions.slice(0, condition.rank > 1 ? undefined : condition.rank),
  );
  return select(broadcastInDim(condition, onTrue.dimensions, range(condition.rank)), onTrue, onFalse);
};

const cross = binary((a, b) => {
  const axis = a.rank - 1;
  checkDimensions("the last axis", a.dimensions.slice(-1), [3]);
  const at = (x: XlaOp, i: number) => part(x, axis, i % 3, (i % 3) + 1);
  return concat(
    tabulate(3, (i) => sub(mul(at(a, i + 1), at(b, i + 2)), mul(at(a, i + 2), at(b, i + 1)))),
    axis,
  );
});

const reciprocalGrad = binary((y, dy) => neg(mul(dy, conj(mul(y, y)))));

export const binaryKernels: Kernels = {
  AccumulateNV2: addN,
  Add: binary(add),
  AddN: addN,
  AddV2: binary(add),
  ApproximateEqual: (context) =>
    binary((x, y) => {
      const distance = isUnsigned(x.dtype) ? sub(max(x, y), min(x, y)) : abs(sub(x, y));
      const tolerance = context.floatAttr("tolerance");
      return lt(distance, isInteger(x.dtype) ? Math.trunc(tolerance) : tolerance);
    })(context),
  Atan2: binary(atan2),
  BitwiseAnd: binary(and),
  BitwiseOr: binary(or),
  BitwiseXor: binary(xor),
  ClipByValue: (context) => {
    const x = context.input(0);
    const [low, high] = [1, 2].map((i) => broadcastTo(context.input(i), x.dimensions));
    return max(min(x, high), low);
  },
  Complex: binary(complex),
  Cross: cross,
  Div: binary(div),
  DivNoNan: binary((x, y) => zeroWhereZero(y, div(x, y))),
  Equal: equality(eq, false),
  FloorDiv: binary(floorDiv),
  FloorMod: binary(floorMod),
  Greater: binary(gt),
  GreaterEqual: binary(ge),
  InvGrad: reciprocalGrad,
  LeftShift: binary((x, y) => shiftLeft(x, shiftCount(y))),
  Less: binary(lt),
  LessEqual: binary(le),
  LogicalAnd: binary(and),
  LogicalOr: binary(or),
  Maximum: binary(max),
  Minimum: binary(min),
  Mod: binary(rem),
  Mul: binary(mul),
  MulNoNan: binary((x, y) => zeroWhereZero(y, mul(x, y))),
  NextAfter: binary(chlo("next_after")),
  NotEqual: equality(ne, true),
  Polygamma: binary(chlo("polygamma")),
  Pow: binary(pow),
  RealDiv: binary(div),
  ReciprocalGrad: reciprocalGrad,
  RightShift: binary((x, y) => (isSigned(x.dtype) ? shiftRightArithmetic : shiftRightLogical)(x, shiftCount(y))),
  RsqrtGrad: binary(precisely((y, dy) => mul(mul(mul(dy, conj(y)), -0.5), conj(mul(y, y))))),
  Select: selectRows,
  SelectV2: (context) => {
    const [condition, onTrue, onFalse] = broadcastAll([0, 1, 2].map((i) => context.input(i)));
    return select(condition, onTrue, onFalse);
  },
  SigmoidGrad: binary(precisely((y, dy) => mul(dy, mul(y, sub(1, y))))),
  SqrtGrad: binary((y, dy) => div(mul(dy, 0.5), conj(y))),
  SquaredDifference: binary((x, y) => {
    const difference = sub(x, y);
    return mul(conj(difference), difference);
  }),
  Sub: binary(sub),
  TanhGrad: binary(precisely((y, dy) => mul(dy, sub(1, mul(y, y))))),
  TruncateDiv: binary(truncateDiv),
  TruncateMod: binary(rem),
  Xdivy: binary((x, y) => zeroWhereZero(x, div(x, y))),
  Xlog1py: binary(precisely((x, y) => zeroWhereZero(x, mul(x, log1p(y))))),
  Xlogy: binary(precisely((x, y) => zeroWhereZero(x, mul(x, log(y))))),
  Zeta: binary(chlo("zeta")),
};
