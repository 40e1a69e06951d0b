/** Finds `softmax(f(q · k)) · v`, in a program or in the fusion that was made of it. */
import { dimensionsOf, dtypeOf, type Instruction, isElementwise } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { type Monoid, monoidOf } from "../../monoid.js";
import { splatValue } from "../../queries.js";
import { constantExpr } from "../graph/expr.js";
import { AtomTable, type Index, indexKey } from "../graph/index-expr.js";
import { isIndexMap, mapIndex } from "../graph/index-maps.js";
import { contractionOf } from "../templates/contraction.js";
import { factorIndex } from "./factors.js";

/** Between the first product and the softmax: a scale, a bias, a cap, a mask and some views. */
const MAX_SCORE_STEPS = 10;

type Dot = Instruction<"dot">;
/** Each instruction is an operand of the one before. */
type Path = readonly Instruction[];

export interface Attention {
  /** Of the queries and the keys, and which of its operands the keys are. */
  readonly scoring: Dot;
  readonly keysSide: number;
  /** Of the weights and the values, and which of its operands the weights are. */
  readonly weighting: Dot;
  readonly weightsSide: number;
  /** What the softmax takes, and its two reductions. */
  readonly scores: Instruction;
  readonly maximum: Instruction;
  readonly sum: Instruction;
  /** Whether the weights are rounded on their way to the second product. */
  readonly isRounded: boolean;
  /** All of it, from the second product to the first. */
  readonly members: readonly Instruction[];
  readonly queries: number;
  readonly keys: number;
  /** Where one weight comes from: its index in `scores`, and its batch and query in `scoring`. */
  readonly trace: (
    batch: readonly Index[],
    query: Index,
    key: Index,
  ) => { index: Index[]; batch: readonly Index[]; query: Index };
}

const isRearrangement = ({ opcode }: Instruction): boolean => opcode === "transpose" || opcode === "reshape";
const isSame = (a: readonly Index[], b: readonly Index[]): boolean => `${a.map(indexKey)}` === `${b.map(indexKey)}`;

function follow(start: Instruction, passes: (instruction: Instruction) => boolean): Path {
  const path = [start];
  while (passes(path[path.length - 1])) path.push(path[path.length - 1].operands[0]);
  return path;
}

/** The index at which the end of `path` is read, for `index` of its start. */
function indexAtEnd(path: Path, index: readonly Index[]): Index[] {
  let current = [...index];
  const at = (_: Instruction, found: readonly Index[]) => {
    current = [...found];
    return constantExpr("f32", 0);
  };
  for (const step of path.slice(0, -1)) if (isIndexMap(step)) mapIndex(step, current, { atoms: new AtomTable(), at });
  return current;
}

function pathsToDots(from: Instruction, steps = MAX_SCORE_STEPS): Path[] {
  if (from.opcode === "dot") return [[from]];
  if (steps === 0 || !(isElementwise(from) || isRearrangement(from))) return [];
  return from.operands.flatMap((operand) => pathsToDots(operand, steps - 1).map((path) => [from, ...path]));
}

/** Whether a step also reads a later one past a rearrangement, as in `transpose(x) + x`, and so at a second index. */
const hasShortcut = (path: Path): boolean =>
  path.some((step, i) =>
    step.operands.some(
      (operand) => path.includes(operand) && path.slice(i + 1, path.indexOf(operand)).some(isRearrangement),
    ),
  );

const probes = (atoms: AtomTable, sizes: readonly number[]): Index[] =>
  sizes.map((size) => atoms.index({ kind: "variable" }, 0, size - 1));

/** The path from `spread` to a reduction of each row of `array`, if it hands each element that of its own row. */
function rowStatistic(spread: Instruction, array: Instruction, monoid: Monoid, initial: number): Path | undefined {
  const path = follow(spread, (step) => step.opcode === "broadcast" || step.opcode === "reshape");
  const reduce = path[path.length - 1];
  const index = probes(new AtomTable(), dimensionsOf(array));
  if (reduce.opcode !== "reduce" || reduce.operands[0] !== array || monoidOf(reduce.toApply) !== monoid)
    return undefined;
  const isOfRows = `${reduce.dimensions}` === `${index.length - 1}` && splatValue(reduce.operands[1]) === initial;
  return isOfRows && isSame(indexAtEnd(path, index), index.slice(0, -1)) ? path : undefined;
}

function withWeightsAt(weighting: Dot, weightsSide: number): Attention | undefined {
  const toWeights = follow(
    weighting.operands[weightsSide],
    (step) => isRearrangement(step) || step.opcode === "convert",
  );
  const divide = toWeights[toWeights.length - 1];
  const exponential = divide.operands[0];
  const subtract = exponential?.operands[0];
  if (divide.opcode !== "divide" || exponential.opcode !== "exponential" || subtract.opcode !== "subtract")
    return undefined;
  const [scores] = subtract.operands;
  const toSum = rowStatistic(divide.operands[1], exponential, "add", 0);
  const toMaximum = rowStatistic(subtract.operands[1], scores, "maximum", Number.NEGATIVE_INFINITY);
  if (!toSum || !toMaximum || dtypeOf(scores) !== "f32") return undefined;

  const second = contractionOf(weighting);
  const [queries, keys] = [weightsSide === 0 ? second.rows[0] : second.columns, elementCount(second.depth)];
  for (const toScoring of pathsToDots(scores)) {
    const scoring = toScoring[toScoring.length - 1];
    if (scoring.opcode !== "dot" || dtypeOf(scoring) !== "f32") continue;
    // A thread has only the first product's element for its own query and key.
    const members = [weighting, ...toWeights, ...toSum, exponential, subtract, ...toMaximum, ...toScoring];
    if (hasShortcut(toScoring) || members.includes(weighting.operands[1 - weightsSide])) continue;
    const locate = (batch: readonly Index[], query: Index, key: Index) => {
      const index = indexAtEnd(toWeights, factorIndex(weighting, weightsSide, batch, query, key));
      const found = contractionOf(scoring).locate(indexAtEnd(toScoring, index));
      return { index, batch: found.batch, sides: [found.row[0], found.column] };
    };
    const [query, otherQuery, key, otherKey, ...batch] = probes(new AtomTable(), [
      queries,
      queries,
      keys,
      keys,
      ...second.batch,
    ]);
    const [one, byKey, byQuery] = [
      locate(batch, query, key),
      locate(batch, query, otherKey),
      locate(batch, otherQuery, key),
    ];
    const keysSide = one.sides.findIndex((side) => isSame([side], [key]));
    const rowOf = ({ index, batch, sides }: typeof one) => [...index.slice(0, -1), ...batch, sides[1 - keysSide]];
    const isOverKeys = keysSide >= 0 && isSame(one.index.slice(-1), [key]) && dimensionsOf(scores).at(-1) === keys;
    if (!isOverKeys || !isSame(rowOf(one), rowOf(byKey)) || !isSame(one.batch, byQuery.batch)) continue;
    return {
      scoring,
      keysSide,
      weighting,
      weightsSide,
      scores,
      maximum: toMaximum[toMaximum.length - 1],
      sum: toSum[toSum.length - 1],
      isRounded: toWeights.some(({ opcode }) => opcode === "convert"),
      members,
      queries,
      keys,
      trace: (...point) => {
        const { index, batch, sides } = locate(...point);
        return { index, batch, query: sides[1 - keysSide] };
      },
    };
  }
  return undefined;
}

/** The attention that ends in `instruction`, if there is one. */
export const attentionOf = (instruction: Instruction): Attention | undefined =>
  instruction.opcode === "dot" && dtypeOf(instruction) === "f32"
    ? (withWeightsAt(instruction, 0) ?? withWeightsAt(instruction, 1))
    : undefined;
