import { type Computation, type Instruction, isElementwise } from "@hloom/hlo";
import { bitWidth, flattenLiteral, type HostArray, type Literal, type Shape, zeros } from "@hloom/shape";
import { copier } from "./elements.js";
import { bindElementwise, type Step } from "./elementwise/bind.js";
import { type Evaluator, zeroArray, zerosOf } from "./evaluator.js";
import { reinterpret } from "./ops/bitcast.js";

/**
 * A reducer or comparator, made ready to run many times. Each instruction has a fixed cell, so a call allocates
 * nothing and keeps every bit: fill `parameters`, `run`, and read `results`.
 */
export interface ScalarFunction {
  readonly parameters: readonly HostArray[];
  readonly results: readonly HostArray[];
  run(): void;
}

const isScalar = (shape: Shape): boolean => shape.kind === "array" && shape.dimensions.length === 0;

export function scalarFunction(computation: Computation, evaluator: Evaluator): ScalarFunction {
  const steps: Step[] = [];

  function bindComputation({ instructions, root }: Computation, args: readonly Literal[]): Literal {
    const cells = new Map<Instruction, Literal>();
    const cellOf = (instruction: Instruction) => cells.get(instruction) ?? [];
    for (const instruction of instructions) {
      const cell =
        instruction.opcode === "parameter"
          ? args[instruction.number]
          : bindInstruction(instruction, instruction.operands.map(cellOf));
      cells.set(instruction, cell);
    }
    return cellOf(root);
  }

  function bindInstruction(instruction: Instruction, operands: readonly Literal[]): Literal {
    const { opcode, shape } = instruction;
    const arrays = operands as readonly HostArray[];
    if (opcode === "call") return bindComputation(instruction.toApply, operands);
    if (opcode === "fusion") return bindComputation(instruction.calls, operands);
    if (opcode === "constant" || opcode === "tuple" || opcode === "get-tuple-element") {
      return evaluator.evaluate(instruction, operands);
    }
    if (isElementwise(instruction) && isScalar(shape)) {
      const cell = zeroArray(shape);
      steps.push(bindElementwise(instruction, arrays, cell));
      return cell;
    }
    if (opcode === "bitcast-convert" && isScalar(shape) && bitWidth(arrays[0].dtype) >= 8) {
      return ownCell(reinterpret(arrays[0], zeroArray(shape).dtype, []));
    }
    const cell = zerosOf(shape);
    const leaves = flattenLiteral(cell);
    steps.push(() => {
      for (const [i, { data }] of flattenLiteral(evaluator.evaluate(instruction, operands)).entries()) {
        (leaves[i].data as Uint8Array).set(data as Uint8Array);
      }
    });
    return cell;
  }

  function ownCell(shared: HostArray): HostArray {
    const cell = zeros(shared.dtype, []);
    const copy = copier(shared, cell);
    steps.push(() => copy(0, 0));
    return cell;
  }

  const parameters = computation.parameters().map(({ shape }) => zeroArray(shape));
  // Callers move results into parameters one by one, so no result may be a parameter's cell.
  const results = flattenLiteral(bindComputation(computation, parameters)).map((cell) =>
    parameters.includes(cell) ? ownCell(cell) : cell,
  );
  return {
    parameters,
    results,
    run() {
      for (const step of steps) step(0);
    },
  };
}

/** Asks a computation of parameters (lhs0, rhs0, lhs1, rhs1, ...) about two positions of `arrays`. */
export function comparator(
  computation: Computation,
  arrays: readonly HostArray[],
  evaluator: Evaluator,
): (lhs: number, rhs: number) => boolean {
  const { parameters, results, run } = scalarFunction(computation, evaluator);
  const loads = parameters.map((cell, i) => copier(arrays[i >> 1], cell));
  return (lhs, rhs) => {
    for (let i = 0; i < loads.length; i++) loads[i](i & 1 ? rhs : lhs, 0);
    run();
    return results[0].data[0] !== 0;
  };
}

/** Sets `targets[to]` to `computation(targets[to], updates[from])`. */
export function updater(
  computation: Computation,
  targets: readonly HostArray[],
  updates: readonly HostArray[],
  evaluator: Evaluator,
): (from: number, to: number) => void {
  const { parameters, results, run } = scalarFunction(computation, evaluator);
  const loadTargets = targets.map((target, i) => copier(target, parameters[i]));
  const loadUpdates = updates.map((update, i) => copier(update, parameters[targets.length + i]));
  const stores = targets.map((target, i) => copier(results[i], target));
  return (from, to) => {
    for (const load of loadTargets) load(to, 0);
    for (const load of loadUpdates) load(from, 0);
    run();
    for (const store of stores) store(0, to);
  };
}
