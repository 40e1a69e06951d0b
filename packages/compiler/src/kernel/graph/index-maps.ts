import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { bitWidth, type DType, isTupleLiteral, readScalar } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { allOf, computeExpr, constantExpr, convertExpr, type Expr, type Guard, guarded, inRange } from "./expr.js";
import {
  type AtomTable,
  clampIndex,
  constantIndex,
  floorDiv,
  type Index,
  modulo,
  plus,
  reshapeIndex,
  times,
} from "./index-expr.js";

/** Gives the expression for an element of any instruction. */
export interface Elements {
  readonly atoms: AtomTable;
  at(instruction: Instruction, index: readonly Index[]): Expr;
}

export type IndexMapOpcode =
  | "bitcast-convert"
  | "broadcast"
  | "concatenate"
  | "constant"
  | "copy"
  | "dynamic-slice"
  | "dynamic-update-slice"
  | "gather"
  | "iota"
  | "pad"
  | "reshape"
  | "reverse"
  | "slice"
  | "transpose";

type IndexMap<K extends IndexMapOpcode> = (
  instruction: Instruction<K>,
  index: readonly Index[],
  elements: Elements,
) => Expr;

/** A start position that the program computes, clamped to [0, max] as HLO says. */
export function dynamicIndex(atoms: AtomTable, expr: Expr, max: number): Index {
  if (expr.kind !== "constant") return atoms.index({ kind: "dynamic", expr }, 0, max);
  return constantIndex(Math.min(Math.max(Number(readScalar(expr.literal, 0)), 0), max));
}

/** Where the window of a dynamic slice or update starts in `array`. */
export function windowStarts(
  array: Instruction,
  window: readonly number[],
  starts: readonly Instruction[],
  elements: Elements,
): Index[] {
  return dimensionsOf(array).map((size, i) =>
    dynamicIndex(elements.atoms, elements.at(starts[i], []), size - window[i]),
  );
}

/** Component `component` of the index vector that gather's or scatter's `indices` hold at `batch`. */
export function indexVectorComponent(
  indices: Instruction,
  indexVectorDim: number,
  batch: readonly Index[],
  component: number,
  elements: Elements,
): Expr {
  const implicit = indexVectorDim === dimensionsOf(indices).length;
  return elements.at(indices, implicit ? batch : batch.toSpliced(indexVectorDim, 0, constantIndex(component)));
}

const gather: IndexMap<"gather"> = (op, index, elements) => {
  const [operand, indices] = op.operands;
  const batch = index.filter((_, i) => !op.offsetDims.includes(i));
  const offsets = op.offsetDims.map((i) => index[i]);
  const source = dimensionsOf(operand).map((size, dimension) => {
    const paired = op.startIndicesBatchingDims[op.operandBatchingDims.indexOf(dimension)];
    if (paired !== undefined) return batch[paired - (paired > op.indexVectorDim ? 1 : 0)];
    const offset = (op.collapsedSliceDims.includes(dimension) ? undefined : offsets.shift()) ?? constantIndex(0);
    const component = op.startIndexMap.indexOf(dimension);
    if (component < 0) return offset;
    const start = indexVectorComponent(indices, op.indexVectorDim, batch, component, elements);
    return plus(dynamicIndex(elements.atoms, start, size - Math.max(op.sliceSizes[dimension], 1)), offset);
  });
  return elements.at(operand, source);
};

/** Whether a position on a padded axis holds one of its `size` elements, which lie `step` apart from `low`, and which. */
export function beforePadding(
  position: Index,
  size: number,
  low: number,
  step: number,
): { guard: Guard; source: Index } {
  const last = (size - 1) * step;
  const shifted = plus(position, -low);
  const safe = clampIndex(shifted, 0, Math.max(last, 0));
  return { guard: allOf([inRange(shifted, 0, last), inRange(modulo(safe, step), 0, 0)]), source: floorDiv(safe, step) };
}

const pad: IndexMap<"pad"> = ({ operands: [operand, value], padding }, index, elements) => {
  const sizes = dimensionsOf(operand);
  const axes = padding.map(({ low, interior }, i) => beforePadding(index[i], sizes[i], low, interior + 1));
  return guarded(
    allOf(axes.map(({ guard }) => guard)),
    () =>
      elements.at(
        operand,
        axes.map(({ source }) => source),
      ),
    () => elements.at(value, []),
  );
};

const concatenate: IndexMap<"concatenate"> = ({ operands, dimension }, index, elements) => {
  const position = index[dimension];
  let result: Expr | undefined;
  let end = 0;
  for (const operand of operands) {
    const start = end;
    end += dimensionsOf(operand)[dimension];
    const guard = inRange(position, start, end - 1);
    if (guard === false) continue;
    const element = elements.at(operand, index.with(dimension, clampIndex(plus(position, -start), 0, end - start - 1)));
    const earlier: Expr | undefined = result;
    result = earlier
      ? guarded(
          guard,
          () => element,
          () => earlier,
        )
      : element;
  }
  if (!result) throw internalError("An index lies outside a concatenation");
  return result;
};

const unsignedOfWidth = (bits: number): DType => `u${bits}` as DType;
const reinterpret = (expr: Expr, dtype: DType): Expr => computeExpr({ opcode: "bitcast-convert" }, dtype, [expr]);

/** Between widths, the narrow side has one more dimension, which runs from the low bits to the high ones. */
const bitcastConvert: IndexMap<"bitcast-convert"> = (instruction, index, elements) => {
  const [operand] = instruction.operands;
  const dtype = dtypeOf(instruction);
  const [from, to] = [bitWidth(dtypeOf(operand)), bitWidth(dtype)];
  if (from === to) return reinterpret(elements.at(operand, index), dtype);
  const wide = unsignedOfWidth(Math.max(from, to));
  if (from > to) {
    const whole = reinterpret(elements.at(operand, index.slice(0, -1)), wide);
    const shift = convertExpr({ kind: "index", dtype: "s32", index: times(index[index.length - 1], to) }, wide);
    return reinterpret(
      convertExpr(computeExpr({ opcode: "shift-right-logical" }, wide, [whole, shift]), unsignedOfWidth(to)),
      dtype,
    );
  }
  const parts = Array.from({ length: to / from }, (_, i) => {
    const part = reinterpret(elements.at(operand, [...index, constantIndex(i)]), unsignedOfWidth(from));
    return computeExpr({ opcode: "shift-left" }, wide, [convertExpr(part, wide), constantExpr(wide, i * from)]);
  });
  return reinterpret(
    parts.reduce((a, b) => computeExpr({ opcode: "or" }, wide, [a, b])),
    dtype,
  );
};

/** The ops that choose an element by its index. No map ever yields an index outside its operand. */
const INDEX_MAPS: { [K in IndexMapOpcode]: IndexMap<K> } = {
  "bitcast-convert": bitcastConvert,
  concatenate,
  gather,
  pad,
  broadcast: ({ operands, dimensions }, index, elements) =>
    elements.at(
      operands[0],
      dimensions.map((i) => index[i]),
    ),
  copy: ({ operands }, index, elements) => elements.at(operands[0], index),
  iota: (op, index) => convertExpr({ kind: "index", dtype: "s32", index: index[op.iotaDimension] }, dtypeOf(op)),
  reshape: (op, index, elements) =>
    elements.at(op.operands[0], reshapeIndex(index, dimensionsOf(op), dimensionsOf(op.operands[0]))),
  transpose: ({ operands, permutation }, index, elements) =>
    elements.at(
      operands[0],
      index.map((_, i) => index[permutation.indexOf(i)]),
    ),
  slice: ({ operands, slice }, index, elements) =>
    elements.at(
      operands[0],
      slice.map(({ start, stride }, i) => plus(times(index[i], stride), start)),
    ),
  reverse: (op, index, elements) =>
    elements.at(
      op.operands[0],
      dimensionsOf(op).map((size, i) => (op.dimensions.includes(i) ? plus(times(index[i], -1), size - 1) : index[i])),
    ),
  "dynamic-slice": ({ operands: [operand, ...starts], dynamicSliceSizes }, index, elements) =>
    elements.at(
      operand,
      windowStarts(operand, dynamicSliceSizes, starts, elements).map((start, i) => plus(start, index[i])),
    ),
  "dynamic-update-slice": ({ operands: [operand, update, ...starts] }, index, elements) => {
    const sizes = dimensionsOf(update);
    const offsets = windowStarts(operand, sizes, starts, elements).map((start, i) => plus(index[i], times(start, -1)));
    return guarded(
      allOf(offsets.map((offset, i) => inRange(offset, 0, sizes[i] - 1))),
      () =>
        elements.at(
          update,
          offsets.map((offset, i) => clampIndex(offset, 0, sizes[i] - 1)),
        ),
      () => elements.at(operand, index),
    );
  },
  // An array constant is an argument of the kernel, unless it stands in a reducer, where it must be picked by index.
  constant: ({ literal, name }, index) => {
    if (isTupleLiteral(literal)) throw internalError(`${name} is a tuple`);
    const { dtype, shape, data } = literal;
    const [flat] = reshapeIndex(index, shape, [data.length]);
    const element = (i: number): Expr => ({
      kind: "constant",
      dtype,
      literal: { dtype, shape: [], data: data.subarray(i, i + 1) },
    });
    let result = element(flat.min);
    for (let i = flat.min + 1; i <= flat.max; i++) {
      const earlier = result;
      result = guarded(
        inRange(flat, i, i),
        () => element(i),
        () => earlier,
      );
    }
    return result;
  },
};

export const isIndexMap = (instruction: Instruction): instruction is Instruction<IndexMapOpcode> =>
  Object.hasOwn(INDEX_MAPS, instruction.opcode);

export function mapIndex<K extends IndexMapOpcode>(
  instruction: Instruction<K>,
  index: readonly Index[],
  elements: Elements,
): Expr {
  return INDEX_MAPS[instruction.opcode](instruction, index, elements);
}
