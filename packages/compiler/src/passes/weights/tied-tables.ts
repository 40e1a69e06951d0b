/**
 * Many models look up their embeddings in the matrix of their last product. Where rows are looked up first and decoded
 * afterwards, the stored table would stay on the device beside the product's packed copy.
 */
import { type Computation, ComputationBuilder, dimensionsOf, dtypeOf, type Instruction, rewrite } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { isPointwise } from "../../fusion/fusible.js";
import { getOrCreate } from "../../maps.js";
import { eliminateDeadCode } from "../dce.js";
import { narrowFormOf } from "./narrow-form.js";
import { haveOneFormula } from "./one-formula.js";
import { WeightMatrix } from "./weight-matrix.js";

interface LookUp {
  readonly positions: Instruction;
  readonly tableRows: number;
}

/** If `op` may take rows from a fixed table. */
function lookUpOf(op: Instruction, invariant: ReadonlySet<Instruction>): LookUp | undefined {
  const [table, positions] = op.operands;
  const takesRows = op.opcode === "gather" ? `${op.startIndexMap}` === "0" : op.opcode === "dynamic-slice";
  return takesRows && positions && invariant.has(table) ? { positions, tableRows: dimensionsOf(table)[0] } : undefined;
}

/** A product's narrow weights, or what those are widened from. */
interface Table {
  readonly product: Instruction<"dot">;
  readonly values: Instruction;
}

interface Tie {
  readonly product: Instruction<"dot">;
  readonly positions: Instruction;
}

/** The columns of `matrix`, which has the shape of the product's weights, as rows. */
function columnsAt(builder: ComputationBuilder, matrix: Instruction, { product, positions }: Tie): Instruction {
  const axis = 1 - product.rhsContractingDims[0];
  return builder.add(
    {
      opcode: "gather",
      offsetDims: [1],
      collapsedSliceDims: [axis],
      operandBatchingDims: [],
      startIndicesBatchingDims: [],
      startIndexMap: [axis],
      indexVectorDim: 1,
      sliceSizes: dimensionsOf(matrix).with(axis, 1),
    },
    [matrix, builder.reshape(positions, [elementCount(dimensionsOf(positions)), 1])],
  );
}

const keyOf = (values: Instruction, rows: number, rowLength: number): string =>
  `${dtypeOf(values)} ${rows} ${rowLength}`;

/** The halves that `weights` are widened from, if they are. They come back from f32 exactly. */
function halvesOf(weights: Instruction): Instruction[] {
  const [operand] = weights.operands;
  if (weights.opcode === "transpose")
    return halvesOf(operand).map((halves) => new ComputationBuilder().transpose(halves, weights.permutation));
  return weights.opcode === "convert" && dtypeOf(weights) === "f32" && ["bf16", "f16"].includes(dtypeOf(operand))
    ? [operand]
    : [];
}

function tablesIn({ instructions }: Computation, invariant: ReadonlySet<Instruction>): Map<string, Table[]> {
  const tables = new Map<string, Table[]>();
  for (const product of instructions) {
    if (product.opcode !== "dot" || !invariant.has(product.operands[1]) || invariant.has(product)) continue;
    const weights = product.operands[1];
    const { rhsBatchDims, rhsContractingDims } = product;
    if (dimensionsOf(weights).length !== 2 || rhsBatchDims.length > 0 || rhsContractingDims.length !== 1) continue;
    const { columns, depth } = WeightMatrix.of(product);
    for (const values of [weights, ...halvesOf(weights)])
      getOrCreate(tables, keyOf(values, columns, depth), () => []).push({ product, values });
  }
  return tables;
}

/** The values that are rows of a product's weights. */
function findTies(computation: Computation, invariant: ReadonlySet<Instruction>): Map<Instruction, Tie> {
  const tables = tablesIn(computation, invariant);
  /** What is computed from a look-up and from fixed arrays alone. */
  const decoded = new Map<Instruction, LookUp>();
  const ties = new Map<Instruction, Tie>();
  for (const op of computation.instructions) {
    if (invariant.has(op) || !isPointwise(op)) continue;
    const open = op.operands.filter((operand) => !invariant.has(operand));
    const lookUp = open.every((x) => decoded.has(x)) ? decoded.get(open[0]) : lookUpOf(op, invariant);
    if (!lookUp || ties.has(lookUp.positions)) continue;
    const { positions, tableRows } = lookUp;
    const rows = elementCount(dimensionsOf(positions));
    // A gather that reads more than its table would have it decoded whole.
    if (rows > tableRows) continue;
    const table = tables
      .get(keyOf(op, tableRows, elementCount(dimensionsOf(op)) / rows))
      ?.find(({ product, values }) => {
        const weights = product.operands[1];
        if (op.operands[0] === weights) return false;
        const gathered = columnsAt(new ComputationBuilder(), values, { product, positions });
        const isOpen = (x: Instruction): boolean =>
          [op, gathered, values].includes(x) || decoded.has(x) || invariant.has(x) || x.opcode === "reshape";
        return haveOneFormula(op, gathered, isOpen) && narrowFormOf(weights, WeightMatrix.of(product));
      });
    if (table) ties.set(op, { product: table.product, positions });
    else decoded.set(op, lookUp);
  }
  return ties;
}

/** `decode(table[i]) → decode(table)[i]`, where a product has `decode(table)` as its narrow weights. */
export function tieTables(computation: Computation, invariant: ReadonlySet<Instruction>): boolean {
  const ties = findTies(computation, invariant);
  if (ties.size === 0) return false;
  // The weights may stand after the look-up, and what is fixed depends on nothing else.
  const { instructions } = computation;
  const isEarly = (op: Instruction): boolean => op.opcode === "parameter" || invariant.has(op);
  computation.instructions = [...instructions.filter(isEarly), ...instructions.filter((op) => !isEarly(op))];
  rewrite(computation, (op, builder) => {
    const tie = ties.get(op);
    const rows = tie && columnsAt(builder, tie.product.operands[1], tie);
    return rows && builder.reshape(builder.convert(rows, dtypeOf(op)), dimensionsOf(op));
  });
  eliminateDeadCode(computation);
  return true;
}
