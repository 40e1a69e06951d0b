/**
 * Many models look up their embeddings in the matrix of their last product. Where rows are looked up first and decoded
 * afterwards, the stored table would stay on the device beside the product's packed copy.
 */
import { type Computation, ComputationBuilder, dimensionsOf, dtypeOf, type Instruction, rewrite } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { getOrCreate } from "../../maps.js";
import { eliminateDeadCode } from "../dce.js";
import { narrowFormOf } from "./narrow-form.js";
import { haveOneFormula, isPointwise } from "./one-formula.js";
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

function columnsAt(builder: ComputationBuilder, product: Instruction<"dot">, positions: Instruction): Instruction {
  const [, weights] = product.operands;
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
      sliceSizes: dimensionsOf(weights).with(axis, 1),
    },
    [weights, builder.reshape(positions, [elementCount(dimensionsOf(positions)), 1])],
  );
}

/** `decode(table[i]) → decode(table)[i]`, where a product has `decode(table)` as its narrow weights. */
export function tieTables(computation: Computation, invariant: ReadonlySet<Instruction>): boolean {
  const products = new Map<string, Instruction<"dot">[]>();
  for (const op of computation.instructions) {
    if (op.opcode !== "dot" || !invariant.has(op.operands[1]) || invariant.has(op)) continue;
    const weights = op.operands[1];
    if (dimensionsOf(weights).length !== 2 || op.rhsBatchDims.length > 0 || op.rhsContractingDims.length !== 1)
      continue;
    const { columns, depth } = WeightMatrix.of(op);
    getOrCreate(products, `${dtypeOf(weights)} ${columns} ${depth}`, () => []).push(op);
  }
  /** What is computed from a look-up and from fixed arrays alone. */
  const decoded = new Map<Instruction, LookUp>();
  const ties = new Map<Instruction, [product: Instruction<"dot">, positions: Instruction]>();
  for (const op of computation.instructions) {
    if (invariant.has(op) || !isPointwise(op)) continue;
    const open = op.operands.filter((operand) => !invariant.has(operand));
    const lookUp = open.every((x) => decoded.has(x)) ? decoded.get(open[0]) : lookUpOf(op, invariant);
    if (!lookUp) continue;
    const { positions, tableRows } = lookUp;
    const rows = elementCount(dimensionsOf(positions));
    const candidates = products.get(`${dtypeOf(op)} ${tableRows} ${elementCount(dimensionsOf(op)) / rows}`) ?? [];
    const product = candidates.find((candidate) => {
      const weights = candidate.operands[1];
      // A gather that reads more than its table would have it decoded whole.
      if (rows > tableRows || op.operands[0] === weights) return false;
      const gathered = columnsAt(new ComputationBuilder(), candidate, positions);
      const isOpen = (x: Instruction): boolean =>
        x === op || x === gathered || decoded.has(x) || invariant.has(x) || x.opcode === "reshape";
      return haveOneFormula(op, gathered, isOpen) && narrowFormOf(weights, WeightMatrix.of(candidate));
    });
    if (product) ties.set(op, [product, positions]);
    else decoded.set(op, lookUp);
  }
  if (ties.size === 0) return false;

  // The weights may stand after the look-up, and what is fixed depends on nothing else.
  const { instructions } = computation;
  const isEarly = (op: Instruction): boolean => op.opcode === "parameter" || invariant.has(op);
  computation.instructions = [...instructions.filter(isEarly), ...instructions.filter((op) => !isEarly(op))];
  rewrite(computation, (op, builder) => {
    const tie = ties.get(op);
    return tie && builder.reshape(columnsAt(builder, ...tie), dimensionsOf(op));
  });
  return eliminateDeadCode(computation);
}
