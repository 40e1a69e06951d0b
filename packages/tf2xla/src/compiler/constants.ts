import { type Computation, calledComputations, computationsPostOrder, type Instruction } from "@hloom/hlo";
import { evaluateInstruction } from "@hloom/interpreter";
import { byteSize, type Literal } from "@hloom/shape";
import { postOrder } from "../graph/order.js";

/** Whether an op's value is out of reach whatever its operands. A loop might never end. */
const isOpaque = ({ opcode }: Instruction): boolean =>
  opcode === "while" || opcode === "rng" || opcode === "custom-call";

/** Works out, with the interpreter, the values that depend on no parameter. */
export class ConstantEvaluator {
  /** The bytes of the largest array on the way to an instruction, or infinity where its value cannot be known. */
  readonly #peaks = new Map<Instruction, number>();
  readonly #calleePeaks = new Map<Computation, number>();
  readonly #values = new Map<Instruction, Literal>();

  /** `undefined` if it cannot be known, or if that takes an array of over `maxBytes`. */
  evaluate(target: Instruction, maxBytes: number): Literal | undefined {
    for (const instruction of this.#pending(target, this.#peaks)) this.#peaks.set(instruction, this.#peak(instruction));
    if ((this.#peaks.get(target) ?? 0) > maxBytes) return undefined;
    for (const instruction of this.#pending(target, this.#values)) {
      const operands = instruction.operands.map((operand) => this.#values.get(operand) as Literal);
      this.#values.set(instruction, evaluateInstruction(instruction, operands));
    }
    return this.#values.get(target);
  }

  #pending(target: Instruction, done: ReadonlyMap<Instruction, unknown>): Instruction[] {
    if (done.has(target)) return [];
    return postOrder([target], ({ operands }) => operands.filter((operand) => !done.has(operand)));
  }

  #peak(instruction: Instruction): number {
    let peak = instruction.opcode === "parameter" || isOpaque(instruction) ? Infinity : byteSize(instruction.shape);
    for (const operand of instruction.operands) peak = Math.max(peak, this.#peaks.get(operand) ?? 0);
    for (const callee of peak < Infinity ? calledComputations(instruction) : [])
      peak = Math.max(peak, this.#calleePeak(callee));
    return peak;
  }

  #calleePeak(callee: Computation): number {
    const peak =
      this.#calleePeaks.get(callee) ??
      computationsPostOrder(callee)
        .flatMap(({ instructions }) => instructions)
        .reduce((most, inner) => Math.max(most, isOpaque(inner) ? Infinity : byteSize(inner.shape)), 0);
    this.#calleePeaks.set(callee, peak);
    return peak;
  }
}
