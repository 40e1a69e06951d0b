import { dimensionsOf, type Instruction, isElementwise } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { computeExpr, type Expr } from "../graph/expr.js";
import { type Index, reshapeIndex } from "../graph/index-expr.js";
import { Profile } from "../graph/profile.js";
import { contractionOf } from "./contraction.js";
import type { Stage } from "./stage.js";

/** A shorter sum costs about as much as the test. */
const MIN_SKIPPED_DEPTH = 16;
/** In the units of `Profile.cost`. */
const MAX_TEST_COST = 8;
const MAX_OPS_BEFORE_MASK = 16;

type Users = ReadonlyMap<Instruction, readonly Instruction[]>;

/** The `select` through which alone the elements of `product` reach anything, as the scores of attention do, and their place in it. */
export function maskOf(
  product: Instruction,
  users: Users,
  root: Instruction,
): { select: Instruction; side: number } | undefined {
  let value = product;
  for (let i = 0; i < MAX_OPS_BEFORE_MASK && value !== root; i++) {
    const [user, ...others] = users.get(value) ?? [];
    if (!user || others.length > 0 || !(user.opcode === "reshape" || isElementwise(user))) return undefined;
    const side = user.operands.indexOf(value);
    if (user.opcode === "select" && side > 0 && side === user.operands.lastIndexOf(value))
      return { select: user, side };
    value = user;
  }
  return undefined;
}

/** Whether the element of `product` at `index` is used. Where it is not, it may be anything. */
export function isKeptAt(
  { computation, graph }: Stage,
  product: Instruction,
  index: readonly Index[],
): Expr | undefined {
  const mask = maskOf(product, computation.users(), computation.root);
  if (!mask) return undefined;
  const { select, side } = mask;
  const test = graph.at(select.operands[0], reshapeIndex(index, dimensionsOf(product), dimensionsOf(select)));
  return side === 1 ? test : computeExpr({ opcode: "not" }, "pred", [test]);
}

/** Whether to test the mask before summing. One that is as large as the result follows the data, and leaves no block out. */
export function skipsMasked(stage: Stage, product: Instruction | undefined): boolean {
  if (product?.opcode !== "dot" || elementCount(contractionOf(product).depth) < MIN_SKIPPED_DEPTH) return false;
  const sizes = dimensionsOf(product);
  const test = isKeptAt(
    stage,
    product,
    sizes.map((size) => stage.lowering.probe(size)),
  );
  if (!test) return false;
  const { cost, loads } = new Profile([], [test]);
  return (
    cost <= MAX_TEST_COST &&
    loads.every(({ array }) => array.dtype === "pred" || elementCount(array.dimensions) < elementCount(sizes))
  );
}
