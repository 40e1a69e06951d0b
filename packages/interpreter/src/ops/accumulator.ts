import type { Computation, Opcode } from "@hloom/hlo";
import { type HostArray, isComplex, isFloat } from "@hloom/shape";
import { copier, reader, writer } from "../elements.js";
import { arithmetic } from "../elementwise/arithmetic.js";
import type { Evaluator } from "../evaluator.js";
import { scalarFunction } from "../scalar-function.js";

/** The running state of a reduction. */
export interface Accumulator {
  /** Goes back to the initial values. */
  reset(): void;
  add(inputIndex: number): void;
  store(resultIndex: number): void;
}

/** The opcode of a reducer that is one op on its two parameters. */
export function reducerOpcode({ root, instructions }: Computation): Opcode | undefined {
  const [lhs, rhs] = root.operands;
  const isPlain =
    instructions.length === 3 && lhs?.opcode === "parameter" && rhs?.opcode === "parameter" && lhs !== rhs;
  return isPlain ? root.opcode : undefined;
}

/** The order of a reduction is free, so a float sum is kept in double precision and rounded once. */
function floatSum(input: HostArray, initial: HostArray, result: HostArray): Accumulator {
  const [read, write, add] = [reader(input), writer(result), arithmetic("add", input.dtype)];
  const start = reader(initial)(0);
  let sum = start;
  return {
    reset() {
      sum = start;
    },
    add(index) {
      sum = add(sum, read(index));
    },
    store: (index) => write(index, sum),
  };
}

/** `operands` are the inputs and then their initial values. */
export function accumulator(
  reducer: Computation,
  operands: readonly HostArray[],
  results: readonly HostArray[],
  evaluator: Evaluator,
): Accumulator {
  const { dtype } = results[0];
  if (reducerOpcode(reducer) === "add" && (isFloat(dtype) || isComplex(dtype))) {
    return floatSum(operands[0], operands[1], results[0]);
  }
  const { parameters, results: combined, run } = scalarFunction(reducer, evaluator);
  const count = results.length;
  const resets = results.map((_, i) => copier(operands[count + i], parameters[i]));
  const loads = results.map((_, i) => copier(operands[i], parameters[count + i]));
  const carries = results.map((_, i) => copier(combined[i], parameters[i]));
  const stores = results.map((result, i) => copier(parameters[i], result));
  return {
    reset() {
      for (const reset of resets) reset(0, 0);
    },
    add(index) {
      for (const load of loads) load(index, 0);
      run();
      for (const carry of carries) carry(0, 0);
    },
    store(index) {
      for (const store of stores) store(0, index);
    },
  };
}
