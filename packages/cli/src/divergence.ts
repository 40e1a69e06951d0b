// Finds where two backends part, by compiling the program with other instructions as its results.
import { Computation, ComputationBuilder, calledComputations, type Instruction } from "@hloom/hlo";
import { type HostArray, leafShapes } from "@hloom/shape";
import { compareArrays, type Difference } from "./compare.js";

export interface Runner {
  run(inputs: readonly HostArray[]): Promise<HostArray[]>;
  dispose(): void;
}

export interface Comparison {
  /** Compiles on the backend in question (0), or on the reference (1). */
  compile(entry: Computation, side: 0 | 1): Promise<Runner>;
  readonly tolerance: number | undefined;
}

/** An instruction whose operands agree and whose result does not. */
export interface Divergence {
  readonly instruction: Instruction;
  readonly difference: Difference;
  /** The calls, loops and conditionals that it is in, outermost first. A loop's trips count from 0. */
  readonly within: readonly { readonly instruction: Instruction; readonly trip?: number }[];
}

/** `computation`, giving the values of `results`. */
function withResults(computation: Computation, results: Instruction[]): Computation {
  const root = new ComputationBuilder().tuple(results);
  const needed = ancestorsOf(computation, root);
  const kept = computation.instructions.filter((one) => needed.has(one) || one.opcode === "parameter");
  return new Computation(computation.name, [...kept, root], root);
}

function ancestorsOf({ instructions }: Computation, instruction: Instruction): Set<Instruction> {
  const found = new Set(instruction.operands);
  for (const one of instructions.toReversed())
    if (found.has(one)) for (const operand of one.operands) found.add(operand);
  return found;
}

async function using<T>(pending: Promise<Runner>, use: (runner: Runner) => Promise<T>): Promise<T> {
  const runner = await pending;
  try {
    return await use(runner);
  } finally {
    runner.dispose();
  }
}

const arrayCount = ({ shape }: Instruction): number => leafShapes(shape).length;

class Search {
  constructor(private readonly comparison: Comparison) {}

  /** `inputs` are the flat arguments of `computation`, which both sides get. */
  async find(computation: Computation, inputs: readonly HostArray[]): Promise<Divergence | undefined> {
    let found = await this.#firstToDiffer(computation, [computation.root], inputs);
    if (!found) return undefined;
    const cleared = new Set(
      computation.instructions.filter(({ opcode }) => opcode === "parameter" || opcode === "constant"),
    );
    for (;;) {
      const { instruction }: Divergence = found;
      const ancestors = ancestorsOf(computation, instruction);
      const suspects = computation.instructions.filter((one) => ancestors.has(one) && !cleared.has(one));
      if (suspects.length === 0) break;
      // Bisects: only what the later half reads of the earlier is looked at, so most ops stay fused as they were.
      const half = Math.ceil(suspects.length / 2);
      const read = new Set([...suspects.slice(half), instruction].flatMap(({ operands }) => operands));
      const cut = suspects.slice(0, half).filter((one) => read.has(one));
      const earlier = await this.#firstToDiffer(computation, cut, inputs);
      if (earlier) found = earlier;
      else for (const one of suspects.slice(0, half)) cleared.add(one);
    }
    return (await this.#inside(computation, found.instruction, inputs)) ?? found;
  }

  #run(computation: Computation, inputs: readonly HostArray[], side: 0 | 1): Promise<HostArray[]> {
    return using(this.comparison.compile(computation, side), (runner) => runner.run(inputs));
  }

  #differences(arrays: readonly HostArray[], reference: readonly HostArray[]): (Difference | undefined)[] {
    return arrays.map((array, i) => compareArrays(array, reference[i], this.comparison.tolerance));
  }

  async #firstToDiffer(
    computation: Computation,
    results: Instruction[],
    inputs: readonly HostArray[],
  ): Promise<Divergence | undefined> {
    const probe = withResults(computation, results);
    const differences = this.#differences(await this.#run(probe, inputs, 0), await this.#run(probe, inputs, 1));
    let next = 0;
    for (const instruction of results) {
      const difference = differences.slice(next, next + arrayCount(instruction)).find(Boolean);
      if (difference) return { instruction, difference, within: [] };
      next += arrayCount(instruction);
    }
    return undefined;
  }

  /** Looks in the computation that `op` ran, from the reference's values of its operands. */
  async #inside(parent: Computation, op: Instruction, inputs: readonly HostArray[]): Promise<Divergence | undefined> {
    const valuesOf = (operands: Instruction[]) => this.#run(withResults(parent, operands), inputs, 1);
    let inner: Divergence | undefined;
    let trip: number | undefined;
    if (op.opcode === "call" || op.opcode === "fusion") {
      inner = await this.find(calledComputations(op)[0], await valuesOf(op.operands));
    } else if (op.opcode === "conditional") {
      const [{ dtype, data }] = await valuesOf(op.operands.slice(0, 1));
      const [index, last] = [Number(dtype === "pred" ? !data[0] : data[0]), op.branchComputations.length - 1];
      const branch = index < 0 || index > last ? last : index;
      inner = await this.find(op.branchComputations[branch], await valuesOf([op.operands[branch + 1]]));
    } else if (op.opcode === "while") {
      const parting = await this.#partingTrip(op, await valuesOf(op.operands));
      trip = parting?.trip;
      inner = parting && (await this.find(parting.computation, parting.state));
    }
    return inner && { ...inner, within: [{ instruction: op, trip }, ...inner.within] };
  }

  /** Each trip starts from the reference's state, so that rounding does not add up. */
  async #partingTrip(loop: Instruction<"while">, initial: HostArray[]) {
    const computations = [loop.condition, loop.body];
    const runners: Runner[] = [];
    try {
      for (const computation of computations)
        for (const side of [0, 1] as const) runners.push(await this.comparison.compile(computation, side));
      for (let trip = 0, state = initial; ; trip++) {
        for (const [i, computation] of computations.entries()) {
          const [arrays, reference] = [await runners[2 * i].run(state), await runners[2 * i + 1].run(state)];
          if (this.#differences(arrays, reference).some(Boolean)) return { trip, computation, state };
          if (i === 1) state = reference;
          else if (!reference[0].data[0]) return undefined;
        }
      }
    } finally {
      for (const runner of runners) runner.dispose();
    }
  }
}

export const findDivergence = (
  entry: Computation,
  inputs: readonly HostArray[],
  comparison: Comparison,
): Promise<Divergence | undefined> => new Search(comparison).find(entry, inputs);
