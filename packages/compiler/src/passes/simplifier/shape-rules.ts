import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { compatible, elementCount, sameNumbers } from "@hloom/shape";
import { splatSource, splatValue } from "../../queries.js";
import { type Rule, rule } from "./rule.js";

const isAscending = (numbers: readonly number[]): boolean =>
  numbers.every((value, i) => i === 0 || numbers[i - 1] < value);
const withoutOnes = (sizes: readonly number[]): number[] => sizes.filter((size) => size !== 1);
const keepsShape = (op: Instruction): boolean => compatible(op.shape, op.operands[0].shape);

/** A wider concatenation is done in stages, since each operand is an argument and a loop of one kernel. */
const MAX_CONCATENATED = 64;

export const SHAPE_RULES: readonly Rule[] = [
  rule("get-tuple-element", "get-tuple-element(tuple(…)) → the element", ({ operands: [tuple], index }) =>
    tuple.opcode === "tuple" ? tuple.operands[index] : undefined,
  ),

  rule("copy", "copy(x) → x", ({ operands }) => operands[0]),

  rule(["reshape", "slice", "dynamic-slice", "bitcast"], "all of x → x", (op) =>
    keepsShape(op) ? op.operands[0] : undefined,
  ),

  rule("dynamic-update-slice", "an update of everything → the update", ({ shape, operands: [, update] }) =>
    compatible(shape, update.shape) ? update : undefined,
  ),

  rule(
    ["reshape", "transpose", "slice", "dynamic-slice", "reverse", "gather"],
    "any part of a splat → a splat",
    (op, builder) => {
      const scalar = splatSource(op.operands[0]);
      return scalar && builder.broadcast(scalar, dimensionsOf(op), []);
    },
  ),

  rule("reshape", "reshape(reshape(x)) → reshape(x)", (op, builder) =>
    op.operands[0].opcode === "reshape" ? builder.reshape(op.operands[0].operands[0], dimensionsOf(op)) : undefined,
  ),

  rule("bitcast", "bitcast(bitcast(x)) → x", ({ shape, operands: [inner] }) =>
    inner.opcode === "bitcast" && compatible(shape, inner.operands[0].shape) ? inner.operands[0] : undefined,
  ),

  rule("reshape", "a reshape of a broadcast that only moves dimensions of size 1 → a broadcast", (op, builder) => {
    const [inner] = op.operands;
    const [from, to] = [dimensionsOf(inner), dimensionsOf(op)];
    if (inner.opcode !== "broadcast" || !sameNumbers(withoutOnes(from), withoutOnes(to))) return undefined;
    const places = to.flatMap((size, i) => (size === 1 ? [] : [i]));
    const mapping = inner.dimensions
      .filter((i) => from[i] !== 1)
      .map((i) => places[withoutOnes(from.slice(0, i)).length]);
    return builder.broadcast(
      builder.reshape(inner.operands[0], withoutOnes(dimensionsOf(inner.operands[0]))),
      to,
      mapping,
    );
  }),

  rule("broadcast", "a broadcast that repeats nothing → a reshape", (op, builder) => {
    const [x] = op.operands;
    const sizes = dimensionsOf(op);
    if (dimensionsOf(x).length === 0) return sizes.length === 0 ? x : undefined;
    return isAscending(op.dimensions) && elementCount(sizes) === elementCount(dimensionsOf(x))
      ? builder.reshape(x, sizes)
      : undefined;
  }),

  rule("broadcast", "broadcast(broadcast(x)) → broadcast(x)", (op, builder) => {
    const [inner] = op.operands;
    if (inner.opcode === "iota")
      return builder.add({ opcode: "iota", iotaDimension: op.dimensions[inner.iotaDimension] }, [], op.shape);
    if (inner.opcode !== "broadcast") return undefined;
    return builder.broadcast(
      inner.operands[0],
      dimensionsOf(op),
      inner.dimensions.map((i) => op.dimensions[i]),
    );
  }),

  rule("transpose", "transpose(transpose(x)) → transpose(x)", ({ operands: [inner], permutation }, builder) =>
    inner.opcode === "transpose"
      ? builder.transpose(
          inner.operands[0],
          permutation.map((i) => inner.permutation[i]),
        )
      : undefined,
  ),

  rule("transpose", "a transpose of dimensions of size 1 → a reshape", (op, builder) => {
    const sizes = dimensionsOf(op.operands[0]);
    return isAscending(op.permutation.filter((i) => sizes[i] !== 1))
      ? builder.reshape(op.operands[0], dimensionsOf(op))
      : undefined;
  }),

  rule("pad", "no padding → x", ({ operands: [x], padding }) =>
    padding.every(({ low, high, interior }) => low === 0 && high === 0 && interior === 0) ? x : undefined,
  ),

  rule(
    "slice",
    "a slice within one operand of a concatenation → a slice of it",
    ({ operands: [inner], slice }, builder) => {
      if (inner.opcode !== "concatenate") return undefined;
      const { start, limit } = slice[inner.dimension];
      let offset = 0;
      for (const part of inner.operands) {
        const size = dimensionsOf(part)[inner.dimension];
        if (start >= offset && limit <= offset + size) {
          const moved = slice.with(inner.dimension, {
            ...slice[inner.dimension],
            start: start - offset,
            limit: limit - offset,
          });
          return builder.add({ opcode: "slice", slice: moved }, [part]);
        }
        offset += size;
      }
      return undefined;
    },
  ),

  rule("concatenate", "a concatenation of one, or of very many", ({ operands, dimension }, builder) => {
    if (operands.length <= MAX_CONCATENATED) return operands.length === 1 ? operands[0] : undefined;
    let parts = operands;
    while (parts.length > 1) {
      const all = parts;
      parts = Array.from({ length: Math.ceil(all.length / MAX_CONCATENATED) }, (_, i) =>
        builder.concatenate(all.slice(i * MAX_CONCATENATED, (i + 1) * MAX_CONCATENATED), dimension),
      );
    }
    return parts[0];
  }),

  rule(
    "conditional",
    "a conditional with a known selector → its branch",
    ({ operands: [selector, ...args], branchComputations }, builder) => {
      const known = splatValue(selector);
      if (known === undefined) return undefined;
      const isPredicate = selector.shape.kind === "array" && selector.shape.dtype === "pred";
      const branch = isPredicate ? 1 - Number(known) : Math.min(Number(known) >>> 0, args.length - 1);
      return builder.inline(branchComputations[branch], [args[branch]]);
    },
  ),
];
