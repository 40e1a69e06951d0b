import type { Instruction, Opcode, Window, WindowDimension } from "@hloom/hlo";
import { elementCount, flattenLiteral, type HostArray, type Literal, rowMajorStrides } from "@hloom/shape";
import { copier } from "../elements.js";
import { type Evaluator, zeroArray, zerosOf } from "../evaluator.js";
import { offsetsOf, otherDimensions, pick } from "../indexing.js";
import { comparator, scalarFunction, updater } from "../scalar-function.js";
import { accumulator, reducerOpcode } from "./accumulator.js";
import { broadcast } from "./movement.js";

export function map(op: Instruction<"map">, operands: readonly HostArray[], evaluator: Evaluator): HostArray {
  const result = zeroArray(op.shape);
  const { parameters, results, run } = scalarFunction(op.toApply, evaluator);
  const loads = operands.map((operand, i) => copier(operand, parameters[i]));
  const store = copier(results[0], result);
  for (let i = 0, count = elementCount(result.shape); i < count; i++) {
    for (const load of loads) load(i, 0);
    run();
    store(0, i);
  }
  return result;
}

export function reduce(op: Instruction<"reduce">, operands: readonly HostArray[], evaluator: Evaluator): Literal {
  const result = zerosOf(op.shape);
  const { shape } = operands[0];
  const strides = rowMajorStrides(shape);
  const kept = otherDimensions(shape.length, op.dimensions);
  const bases = offsetsOf(pick(shape, kept), pick(strides, kept));
  if (bases.length === 0) return result;
  const reduced = otherDimensions(shape.length, kept);
  const offsets = offsetsOf(pick(shape, reduced), pick(strides, reduced));
  const state = accumulator(op.toApply, operands, flattenLiteral(result), evaluator);
  for (let i = 0; i < bases.length; i++) {
    state.reset();
    for (const offset of offsets) state.add(bases[i] + offset);
    state.store(i);
  }
  return result;
}

/** The indices along one dimension that the window at `position` covers. Padding and holes hold nothing. */
function coveredIndices(window: WindowDimension, position: number, size: number): number[] {
  const indices: number[] = [];
  for (let tap = 0; tap < window.size; tap++) {
    const index = (position * window.stride + tap * window.windowDilation - window.paddingLow) / window.baseDilation;
    if (Number.isInteger(index) && index >= 0 && index < size) indices.push(index);
  }
  return indices;
}

/** Visits each position of the window, in row-major order, with the offsets of the elements under it. */
function forEachWindow(
  shape: readonly number[],
  window: Window,
  positions: readonly number[],
  visit: (position: number, offsets: readonly number[]) => void,
): void {
  if (positions.includes(0)) return;
  const strides = rowMajorStrides(shape);
  let visited = 0;
  const descend = (dimension: number, bases: readonly number[]): void => {
    if (dimension === shape.length) {
      visit(visited++, bases);
      return;
    }
    for (let position = 0; position < positions[dimension]; position++) {
      const indices = coveredIndices(window[dimension], position, shape[dimension]);
      const offsets: number[] = [];
      for (const base of bases) for (const index of indices) offsets.push(base + index * strides[dimension]);
      descend(dimension + 1, offsets);
    }
  };
  descend(0, [0]);
}

const COMMUTATIVE: ReadonlySet<Opcode | undefined> = new Set<Opcode>([
  "add",
  "and",
  "maximum",
  "minimum",
  "multiply",
  "or",
  "xor",
]);

/** Recognises a cumulative reduction, in which each window holds the one before it and one more element. */
function findScan({ window, toApply }: Instruction<"reduce-window">, shape: readonly number[]) {
  if (window.some((w) => w.stride !== 1 || w.baseDilation !== 1 || w.windowDilation !== 1)) return undefined;
  const wide = window.filter((w) => w.size !== 1 || w.paddingLow !== 0 || w.paddingHigh !== 0);
  if (wide.length !== 1) return undefined;
  const dimension = window.indexOf(wide[0]);
  const { size, paddingLow, paddingHigh } = wide[0];
  if (size !== shape[dimension]) return undefined;
  if (paddingLow === size - 1 && paddingHigh === 0) return { dimension, backwards: false };
  const isSuffix = paddingLow === 0 && paddingHigh === size - 1;
  return isSuffix && COMMUTATIVE.has(reducerOpcode(toApply)) ? { dimension, backwards: true } : undefined;
}

export function reduceWindow(
  op: Instruction<"reduce-window">,
  operands: readonly HostArray[],
  evaluator: Evaluator,
): Literal {
  const result = zerosOf(op.shape);
  const results = flattenLiteral(result);
  const { shape } = operands[0];
  const state = accumulator(op.toApply, operands, results, evaluator);
  const scan = findScan(op, shape);
  if (!scan) {
    forEachWindow(shape, op.window, results[0].shape, (position, offsets) => {
      state.reset();
      for (const offset of offsets) state.add(offset);
      state.store(position);
    });
    return result;
  }
  const strides = rowMajorStrides(shape);
  const length = shape[scan.dimension];
  for (const base of offsetsOf(shape.with(scan.dimension, 1), strides)) {
    state.reset();
    for (let i = 0; i < length; i++) {
      const index = base + (scan.backwards ? length - 1 - i : i) * strides[scan.dimension];
      state.add(index);
      state.store(index);
    }
  }
  return result;
}

export function selectAndScatter(
  op: Instruction<"select-and-scatter">,
  [operand, source, initial]: readonly HostArray[],
  evaluator: Evaluator,
): HostArray {
  const result = broadcast(initial, operand.shape, []);
  const keepsFirst = comparator(op.select, [operand], evaluator);
  const update = updater(op.scatter, [result], [source], evaluator);
  forEachWindow(operand.shape, op.window, source.shape, (position, offsets) => {
    if (offsets.length === 0) return;
    const selected = offsets.reduce((best, next) => (keepsFirst(best, next) ? best : next));
    update(position, selected);
  });
  return result;
}
