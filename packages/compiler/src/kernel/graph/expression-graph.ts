import { type Computation, describeInstruction, dtypeOf, type Instruction, isElementwise } from "@hloom/hlo";
import { unimplemented } from "@hloom/status";
import { computeExpr, type Expr } from "./expr.js";
import { type AtomTable, type Index, indexKey } from "./index-expr.js";
import { type Elements, isIndexMap, mapIndex } from "./index-maps.js";

export type ParameterSource = (number: number, index: readonly Index[]) => Expr;

/** Turns the instructions of a fusion into scalar expressions. It recurses, which the cap on a fusion's size allows. */
export class ExpressionGraph implements Elements {
  readonly #known = new Map<Instruction, Map<string, Expr>>();
  readonly #supplied = new Map<Instruction, Expr>();

  constructor(
    readonly atoms: AtomTable,
    private readonly parameter: ParameterSource,
  ) {}

  /** Until it is supplied again, every element of `instruction` that is asked for is `expr`. */
  supply(instruction: Instruction, expr: Expr): void {
    this.#supplied.set(instruction, expr);
    this.#known.clear();
  }

  at(instruction: Instruction, index: readonly Index[]): Expr {
    let key = "";
    for (const position of index) key += `${indexKey(position)},`;
    return this.#at(instruction, index, key);
  }

  /** A run of elementwise ops has one index, and so one `key`. */
  #at(instruction: Instruction, index: readonly Index[], key: string): Expr {
    const supplied = this.#supplied.get(instruction);
    if (supplied) return supplied;
    let known = this.#known.get(instruction);
    if (!known) {
      known = new Map();
      this.#known.set(instruction, known);
    }
    let expr = known.get(key);
    if (!expr) {
      expr = this.#build(instruction, index, key);
      known.set(key, expr);
    }
    return expr;
  }

  #build(instruction: Instruction, index: readonly Index[], key: string): Expr {
    if (instruction.opcode === "parameter") return this.parameter(instruction.number, index);
    if (instruction.opcode === "call") {
      const inner = new ExpressionGraph(this.atoms, (number, at) => this.at(instruction.operands[number], at));
      return inner.at(instruction.toApply.root, index);
    }
    if (isIndexMap(instruction)) return mapIndex(instruction, index, this);
    if (isElementwise(instruction)) {
      return computeExpr(
        instruction,
        dtypeOf(instruction),
        instruction.operands.map((operand) => this.#at(operand, index, key)),
      );
    }
    throw unimplemented(
      `${describeInstruction(instruction)}: ${instruction.opcode} cannot be compiled inside a reducer or a comparator`,
    );
  }
}

/** The results of a computation: the elements of its root tuple, or its root alone. */
export const resultsOf = ({ root }: Computation): readonly Instruction[] =>
  root.opcode === "tuple" ? root.operands : [root];

/** Applies a reducer or a comparator to scalars. */
export function applyScalar(atoms: AtomTable, computation: Computation, args: readonly Expr[]): Expr[] {
  const graph = new ExpressionGraph(atoms, (number) => args[number]);
  return resultsOf(computation).map((result) => graph.at(result, []));
}
