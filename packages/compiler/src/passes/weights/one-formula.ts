import { attributesKey, dimensionsOf, dtypeOf, type Instruction, isElementwise } from "@hloom/hlo";
import { bytesOf } from "@hloom/shape";
import { isPointwise } from "../../fusion/fusible.js";
import { computeExpr, type Expr, flatIndex, loadExpr } from "../../kernel/graph/expr.js";
import { type Atom, AtomTable, type Index, reshapeIndex } from "../../kernel/graph/index-expr.js";
import { type Elements, isIndexMap, mapIndex } from "../../kernel/graph/index-maps.js";
import { getOrCreate } from "../../maps.js";
import { constantArray } from "../../queries.js";

/** Of both formulas, counted along every path. Decoding weights takes far fewer. */
const MAX_OPS = 512;

/** Value numbering: expressions that are written alike get one number. */
class Numbering {
  readonly #byText = new Map<string, number>();
  readonly #known = new Map<Expr | Atom, number>();

  ofExpr(expr: Expr): number {
    return this.#number(expr, () => `${expr.kind} ${expr.dtype} ${this.#exprText(expr)}`);
  }

  #number(node: Expr | Atom, text: () => string): number {
    return getOrCreate(this.#known, node, () => getOrCreate(this.#byText, text(), () => this.#byText.size));
  }

  #exprText(expr: Expr): string {
    switch (expr.kind) {
      case "constant":
        return `${bytesOf(expr.literal)}`;
      case "index":
        return this.#indexText(expr.index);
      case "in-range":
        return `${this.#indexText(expr.index)} ${expr.min} ${expr.max}`;
      case "load":
        return `${expr.array.buffer} ${this.#indexText(flatIndex(expr.array, expr.index))}`;
      case "compute": {
        const { op, operands } = expr;
        return `${op.opcode === "multiply-add" ? op.opcode : attributesKey(op, String)} ${operands.map((x) => this.ofExpr(x))}`;
      }
      case "value":
        return `${expr.value.id}`;
    }
  }

  #indexText({ constant, terms }: Index): string {
    const ofAtom = (atom: Atom) =>
      this.#number(atom, () => `${atom.kind} ${atom.min} ${atom.max} ${this.#atomText(atom)}`);
    return `${constant}+${terms.map(({ atom, factor }) => `${factor}*${ofAtom(atom)}`).sort()}`;
  }

  #atomText(atom: Atom): string {
    if (atom.kind === "dynamic") return `${this.ofExpr(atom.expr)}`;
    if (atom.kind === "clamp") return this.#indexText(atom.operand);
    return atom.kind === "quotient" ? `${this.#indexText(atom.dividend)}/${atom.divisor}` : `${atom.id}`;
  }
}

/** Whether `array`, reshaped, is `model` by the very same formula. The arrays that are not `isOpen` are not looked into. */
export function haveOneFormula(array: Instruction, model: Instruction, isOpen: (op: Instruction) => boolean): boolean {
  const atoms = new AtomTable();
  const sizes = dimensionsOf(model);
  const position = sizes.map((size) => atoms.index({ kind: "variable" }, 0, size - 1));
  const buffers = new Map<unknown, number>();
  let opsLeft = MAX_OPS;
  const elements: Elements = {
    atoms,
    at(op, index) {
      const dtype = dtypeOf(op);
      if (isPointwise(op) && isOpen(op) && opsLeft-- > 0) {
        if (isIndexMap(op)) return mapIndex(op, index, elements);
        const operands = op.operands.map((operand) => elements.at(operand, index));
        if (isElementwise(op)) return computeExpr(op, dtype, operands);
      }
      // A reshape of a constant has been folded into another, with the same data.
      const buffer = getOrCreate(buffers, constantArray(op)?.data ?? op, () => buffers.size);
      return loadExpr({ buffer, dtype, dimensions: dimensionsOf(op) }, index);
    },
  };
  const numbering = new Numbering();
  const numberOf = (op: Instruction) =>
    numbering.ofExpr(elements.at(op, reshapeIndex(position, sizes, dimensionsOf(op))));
  return numberOf(array) === numberOf(model);
}
