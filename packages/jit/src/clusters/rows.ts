// A cluster that treats each row alone, such as a network on however many boxes were found, can be given more rows than
// it needs. A few sizes then serve for all.
import {
  attributesKey,
  type Computation,
  dimensionsOf,
  type HloModule,
  type Instruction,
  isElementwise,
  type WindowDimension,
} from "@hloom/hlo";
import { bytesOf, type HostArray, hostArrayFromBytes, leafShapes, sameNumbers, zeros } from "@hloom/shape";

/** The next of 1, 2, 3, 4, 6, 8, 12…, so that under a third of the work is wasted. */
export function paddedCount(rows: number): number {
  const power = 2 ** Math.ceil(Math.log2(rows));
  return rows <= 0.75 * power && power >= 4 ? 0.75 * power : power;
}

/** With zeros after its rows, or without its last ones. */
export function withRows(array: HostArray, rows: number): HostArray {
  if (array.shape[0] === rows) return array;
  const shape = array.shape.with(0, rows);
  const [from, to] = [array, zeros(array.dtype, shape)].map(bytesOf);
  to.set(from.subarray(0, to.length));
  return hostArrayFromBytes(array.dtype, shape, to);
}

const isPlain = ({ size, stride, paddingLow, paddingHigh, baseDilation }: WindowDimension): boolean =>
  size === 1 && stride === 1 && paddingLow === 0 && paddingHigh === 0 && baseDilation === 1;

/** For an instruction that has rows along its first dimension: whether each comes only from the same row of its operands. */
function keepsRowsApart(instruction: Instruction, hasRows: readonly boolean[]): boolean {
  const [first, second] = hasRows;
  const isFirstAlone = first && !hasRows.slice(1).includes(true);
  switch (instruction.opcode) {
    case "parameter":
    case "reshape":
    case "bitcast-convert":
    case "iota":
      return true;
    case "broadcast":
      return first ? instruction.dimensions[0] === 0 : !instruction.dimensions.includes(0);
    case "transpose":
      return first && instruction.permutation[0] === 0;
    case "slice":
      return (
        first &&
        instruction.slice[0].start === 0 &&
        instruction.slice[0].limit === dimensionsOf(instruction.operands[0])[0] &&
        instruction.slice[0].stride === 1
      );
    case "pad":
      return isFirstAlone && Object.values(instruction.padding[0]).every((amount) => amount === 0);
    case "concatenate":
      return instruction.dimension !== 0;
    case "reduce":
    case "reverse":
      return isFirstAlone && !instruction.dimensions.includes(0);
    case "reduce-window":
      return isFirstAlone && isPlain(instruction.window[0]);
    case "convolution": {
      const { dimLabels, batchGroupCount } = instruction;
      return isFirstAlone && dimLabels.inputBatch === 0 && dimLabels.outputBatch === 0 && batchGroupCount === 1;
    }
    case "dot":
      return instruction.lhsBatchDims.length === 0
        ? isFirstAlone && !instruction.lhsContractingDims.includes(0)
        : instruction.lhsBatchDims[0] === 0 && instruction.rhsBatchDims[0] === 0;
    case "gather": {
      const { offsetDims, indexVectorDim, operandBatchingDims, startIndicesBatchingDims } = instruction;
      const isBatched = operandBatchingDims[0] === 0 && startIndicesBatchingDims[0] === 0;
      if (!second)
        return (
          first &&
          offsetDims[0] === 0 &&
          !instruction.startIndexMap.includes(0) &&
          instruction.sliceSizes[0] === dimensionsOf(instruction.operands[0])[0]
        );
      return indexVectorDim !== 0 && !offsetDims.includes(0) && (!first || isBatched);
    }
    default:
      return isElementwise(instruction);
  }
}

const computationKey = ({ instructions }: Computation): string =>
  instructions.map((instruction) => attributesKey(instruction, computationKey)).join();

/** Leaves out what names the number of rows. */
function keyOf(instruction: Instruction, hasRows: boolean): string {
  if (!hasRows) return attributesKey(instruction, computationKey);
  if (instruction.opcode === "slice") return JSON.stringify(instruction.slice.slice(1));
  const { sliceSizes = undefined } = instruction.opcode === "gather" ? instruction : {};
  return attributesKey(
    sliceSizes ? ({ ...instruction, sliceSizes: sliceSizes.slice(1) } as Instruction) : instruction,
    computationKey,
  );
}

/** Weights are the same array in every trace, and too large to spell out. */
const isSameConstant = (a: Instruction, b: Instruction): boolean =>
  a.opcode === "constant" &&
  b.opcode === "constant" &&
  "data" in a.literal &&
  "data" in b.literal &&
  a.literal.data === b.literal.data;

/**
 * Whether `padded`, which is the same cluster traced for `more` rows, begins each result with what `exact` gives. An
 * array has rows if its shape differs between the two.
 */
export function padsSafely(exact: HloModule, padded: HloModule, rows: number, more: number): boolean {
  const [ours, theirs] = [exact, padded].map(({ entry }) => entry.instructions);
  if (ours.length !== theirs.length) return false;
  const twins = new Map(ours.map((instruction, i) => [instruction, theirs[i]]));
  const rowed = new Set<Instruction>();
  return ours.every((instruction, i) => {
    const [twin, { operands }] = [theirs[i], instruction];
    if (twin.opcode !== instruction.opcode || twin.operands.length !== operands.length) return false;
    if (operands.some((operand, j) => twins.get(operand) !== twin.operands[j])) return false;
    if (instruction === exact.entry.root) return instruction.opcode === "tuple";
    const [[small], [large]] = [instruction, twin].map(({ shape }) =>
      leafShapes(shape).map((leaf) => leaf.shape.dimensions),
    );
    const hasRows = small !== undefined && !sameNumbers(small, large);
    if (!isSameConstant(instruction, twin) && keyOf(instruction, hasRows) !== keyOf(twin, hasRows)) return false;
    const fromRows = operands.map((operand) => rowed.has(operand));
    if (!hasRows) return !fromRows.includes(true);
    rowed.add(instruction);
    // A reshape may have made several rows of each.
    const growsAlike = small[0] % rows === 0 && small[0] * more === large[0] * rows;
    return growsAlike && sameNumbers(small.slice(1), large.slice(1)) && keepsRowsApart(instruction, fromRows);
  });
}
