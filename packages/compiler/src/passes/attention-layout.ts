/**
 * With grouped queries, a frontend transposes the scores on their way to the softmax, and the weights on their way back.
 * This keeps all between the two products in the order `[batch, queries, keys]`, so that they can be one kernel.
 */
import {
  type Computation,
  type ComputationBuilder,
  cloneInstruction,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  isElementwise,
  rewrite,
} from "@hloom/hlo";
import { arrayShape, elementCount, sameNumbers } from "@hloom/shape";
import { freeDimensions } from "../kernel/templates/contraction.js";
import { lookUp } from "../maps.js";
import { swapped } from "./dot-operand-order.js";
import { inversePermutation } from "./layout-normalization.js";

type Dot = Instruction<"dot">;

/** A softmax with a scale, a bias, a cap and a mask has about half as many. */
const MAX_REGION_SIZE = 64;

/** The order in which an array holds the axes of the scores, which are numbered in the order that is wanted. */
type Layout = readonly number[];

/** All from one product of queries and keys to the product with the values. */
interface Region {
  readonly scores: Dot;
  readonly keysOperand: number;
  /** Of the axes, none of which is 1. The last is the keys'. */
  readonly sizes: readonly number[];
  readonly batchRank: number;
  /** Of each value, with the keys' axis or, once a row is reduced, without. */
  readonly layouts: Map<Instruction, Layout>;
}

const isSorted = (layout: Layout): boolean => layout.every((axis, i) => axis === i);

/** The batch dimensions of one operand of `dot`, and those that it sums. */
const dimensionsOfSide = (dot: Dot, side: number): [batch: readonly number[], summed: readonly number[]] =>
  side === 0 ? [dot.lhsBatchDims, dot.lhsContractingDims] : [dot.rhsBatchDims, dot.rhsContractingDims];

/** The axes that make up each dimension, unless one is split between two. */
function axesByDimension(value: Instruction, { sizes, layouts }: Region): Layout[] | undefined {
  const left = [...lookUp(layouts, value)];
  const groups = dimensionsOf(value).map((size) => {
    const group: number[] = [];
    while (left.length > 0 && elementCount(group.map((axis) => sizes[axis])) < size) group.push(...left.splice(0, 1));
    return elementCount(group.map((axis) => sizes[axis])) === size ? group : undefined;
  });
  return groups.every((group) => group !== undefined) ? groups : undefined;
}

function layoutAfter(op: Instruction, region: Region): Layout | undefined {
  const { sizes, layouts } = region;
  const keys = sizes.length - 1;
  const [first, ...others] = op.operands.map((operand) => layouts.get(operand) ?? []).filter(({ length }) => length);
  if (op.opcode === "reshape" || isElementwise(op))
    return others.every((other) => sameNumbers(other, first)) ? first : undefined;
  const groups = layouts.has(op.operands[0]) && others.length === 0 && axesByDimension(op.operands[0], region);
  if (!groups) return undefined;
  if (op.opcode === "transpose") return op.permutation.flatMap((i) => groups[i]);
  if (op.opcode === "reduce" && op.operands.length === 2) {
    const reduced = op.dimensions.flatMap((i) => groups[i]);
    return sameNumbers(reduced, [keys]) ? first.filter((axis) => axis !== keys) : undefined;
  }
  if (op.opcode !== "broadcast" || first.includes(keys)) return undefined;
  const layout = dimensionsOf(op).flatMap((size, i) => groups[op.dimensions.indexOf(i)] ?? (size > 1 ? [keys] : []));
  return layout.length === sizes.length && elementCount(dimensionsOf(op)) === elementCount(sizes) ? layout : undefined;
}

/** The operand of `dot` that holds the weights of attention, if it sums over the keys and has the scores' batch. */
function weightsOperand(dot: Dot, region: Region): number | undefined {
  const side = dot.operands.findIndex((operand) => region.layouts.has(operand));
  const groups =
    side >= 0 && !region.layouts.has(dot.operands[1 - side]) && axesByDimension(dot.operands[side], region);
  if (!groups) return undefined;
  const [batch, summed] = dimensionsOfSide(dot, side);
  const axes = batch.flatMap((i) => groups[i]);
  const sumsKeys = summed.length === 1 && sameNumbers(groups[summed[0]], [region.sizes.length - 1]);
  return sumsKeys && axes.length === region.batchRank && isSorted(axes) ? side : undefined;
}

function startOfRegion(scores: Dot, keysOperand: number): Region | undefined {
  const all = dimensionsOf(scores);
  const [batchRank, split] = [
    scores.lhsBatchDims.length,
    dimensionsOf(scores.operands[0]).length - scores.lhsContractingDims.length,
  ];
  const dimensions = [...all.keys()].filter((i) => all[i] > 1);
  const batch = dimensions.filter((i) => i < batchRank);
  const sides = [dimensions.filter((i) => i >= batchRank && i < split), dimensions.filter((i) => i >= split)];
  const order = [...batch, ...sides[1 - keysOperand], ...sides[keysOperand]];
  if (sides[keysOperand].length !== 1 || order.length < 2 || all.includes(0)) return undefined;
  const layouts = new Map<Instruction, Layout>([[scores, dimensions.map((i) => order.indexOf(i))]]);
  return { scores, keysOperand, sizes: order.map((i) => all[i]), batchRank: batch.length, layouts };
}

/** Gives the product with the values, if `region` grows to one through a reduction, and is out of order somewhere. */
function grow(
  region: Region,
  users: ReadonlyMap<Instruction, readonly Instruction[]>,
  positions: ReadonlyMap<Instruction, number>,
): Dot | undefined {
  const { layouts } = region;
  const waiting = new Set(users.get(region.scores));
  while (waiting.size > 0 && layouts.size < MAX_REGION_SIZE) {
    const op = [...waiting].reduce((a, b) => (lookUp(positions, b) < lookUp(positions, a) ? b : a));
    waiting.delete(op);
    if (op.opcode === "dot" && weightsOperand(op, region) !== undefined) {
      const reduces = [...layouts.keys()].some(({ opcode }) => opcode === "reduce");
      return reduces && ![...layouts.values()].every(isSorted) ? op : undefined;
    }
    const layout = layoutAfter(op, region);
    if (!layout) continue;
    layouts.set(op, layout);
    for (const user of users.get(op) ?? []) waiting.add(user);
  }
  return undefined;
}

/** Builds a region again in order. Each value is also there as it was, as a view, for those outside that read it. */
class Reorderer {
  /** By the view that takes the place of each value. */
  readonly #ordered = new Map<Instruction, Instruction>();

  constructor(
    private readonly region: Region,
    private readonly weighting: Dot,
    private readonly weightsSide: number,
    /** Of the weights, before they are replaced. */
    private readonly weightAxes: readonly Layout[],
  ) {}

  replace(op: Instruction, builder: ComputationBuilder): Instruction {
    if (op === this.weighting) return this.#weigh(builder);
    const layout = lookUp(this.region.layouts, op);
    const value = this.#build(op, layout, builder);
    // It is made even where it changes nothing, so that each value has one of its own.
    const view = builder.add({ opcode: "reshape" }, [builder.transpose(value, layout)], op.shape);
    this.#ordered.set(view, value);
    return view;
  }

  #build(op: Instruction, layout: Layout, builder: ComputationBuilder): Instruction {
    const { region } = this;
    const sizes = region.sizes.slice(0, layout.length);
    if (op === region.scores)
      return builder.reshape(
        builder.append(region.keysOperand === 1 ? { ...region.scores } : swapped(region.scores).dot),
        sizes,
      );
    const shape = arrayShape(dtypeOf(op), sizes);
    if (isElementwise(op)) {
      const asLaidOut = layout.map((axis) => sizes[axis]);
      const operands = op.operands.map(
        (operand) =>
          this.#ordered.get(operand) ??
          builder.transpose(builder.reshape(operand, asLaidOut), inversePermutation(layout)),
      );
      return builder.append({ ...cloneInstruction(op, operands), shape });
    }
    const value = lookUp(this.#ordered, op.operands[0]);
    if (op.opcode === "reduce")
      return builder.append({ ...op, dimensions: [sizes.length], operands: [value, op.operands[1]], shape });
    return op.opcode === "broadcast" ? builder.broadcast(value, sizes, [...dimensionsOf(value).keys()]) : value;
  }

  #weigh(builder: ComputationBuilder): Instruction {
    const { weighting: dot, weightsSide: side, weightAxes } = this;
    const { sizes, batchRank } = this.region;
    const [batch, summed] = dimensionsOfSide(dot, side);
    const leading = dimensionsOf(dot).slice(0, batch.length);
    const queries = sizes.slice(batchRank, -1);
    const weights = builder.reshape(lookUp(this.#ordered, dot.operands[side]), [...leading, ...sizes.slice(batchRank)]);
    const width = elementCount(dimensionsOf(dot)) / elementCount(sizes.slice(0, -1));
    const values = dot.operands[1 - side];
    const [rhsBatchDims, rhsContractingDims] = dimensionsOfSide(dot, 1 - side);
    const free = freeDimensions(dimensionsOf(values).length, rhsBatchDims, rhsContractingDims).map(
      (i) => dimensionsOf(values)[i],
    );
    const product = builder.append({
      ...dot,
      operands: [weights, values],
      lhsBatchDims: [...leading.keys()],
      lhsContractingDims: [leading.length + queries.length],
      rhsBatchDims,
      rhsContractingDims,
      operandPrecision: side === 0 ? dot.operandPrecision : dot.operandPrecision?.toReversed(),
      shape: arrayShape(dtypeOf(dot), [...leading, ...queries, ...free]),
    });
    // The axis of the keys now stands for the columns of the values.
    const rows = freeDimensions(weightAxes.length, batch, summed).flatMap((i) => weightAxes[i]);
    const columns = sizes.length - 1;
    const order = [...Array(batchRank).keys(), ...(side === 0 ? [...rows, columns] : [columns, ...rows])];
    return builder.reshape(
      builder.transpose(builder.reshape(product, sizes.with(-1, width)), order),
      dimensionsOf(dot),
    );
  }
}

const outlineOf = (elements: number, batch: number, keys: number): string => `${elements} ${batch} ${keys}`;

/** Of each operand, were it the weights of attention. Most regions match none, and need not be grown. */
function outlinesOfOperands(dot: Dot): string[] {
  return dot.operands.map((operand, side) => {
    const sizes = dimensionsOf(operand);
    const [batch, summed] = dimensionsOfSide(dot, side).map((list) => elementCount(list.map((i) => sizes[i])));
    return outlineOf(elementCount(sizes), batch, summed);
  });
}

const outlineOfRegion = ({ sizes, batchRank }: Region): string =>
  outlineOf(elementCount(sizes), elementCount(sizes.slice(0, batchRank)), sizes[sizes.length - 1]);

export function layOutAttention(computation: Computation): boolean {
  const { instructions } = computation;
  const dots = instructions.filter((op) => op.opcode === "dot");
  if (dots.length < 2) return false;
  const users = computation.users();
  const positions = new Map(instructions.map((op, i) => [op, i]));
  const outlines = new Set(dots.flatMap(outlinesOfOperands));
  const reorderers = new Map<Instruction, Reorderer>();
  for (const scores of dots) {
    for (const region of [1, 0].map((keysOperand) => startOfRegion(scores, keysOperand))) {
      const weighting = region && outlines.has(outlineOfRegion(region)) && grow(region, users, positions);
      if (!region || !weighting) continue;
      const members = [...region.layouts.keys(), weighting];
      if (members.some((op) => reorderers.has(op))) continue;
      const side = weightsOperand(weighting, region) as number;
      const reorderer = new Reorderer(
        region,
        weighting,
        side,
        axesByDimension(weighting.operands[side], region) as Layout[],
      );
      for (const op of members) reorderers.set(op, reorderer);
    }
  }
  return reorderers.size > 0 && rewrite(computation, (op, builder) => reorderers.get(op)?.replace(op, builder));
}
