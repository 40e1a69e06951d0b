import { type Int64, int64ToBigInt, int64ToNumber } from "@hloom/proto";
import type { xrt } from "@hloom/proto/xrt";
import { formatShape, type Shape } from "@hloom/shape";
import { invalidArgument, withContext } from "@hloom/status";
import type { AllocationTable } from "./allocations.js";
import type { Compilations } from "./compilations.js";
import type { Handle } from "./handles.js";
import type { MemoryManager } from "./memory-manager.js";
import { Program } from "./program.js";
import { buffersOf, type Value } from "./value.js";

/** An op's whole value for an `outputIndex` of 0, and else its element `outputIndex - 1`. */
interface Selection {
  readonly opIndex: number;
  readonly outputIndex: number;
}

interface Step {
  readonly source: Value | Program;
  readonly shape: Shape;
  readonly inputs: readonly Selection[];
}

/** A plan that is known to be right, so that only a lack of memory or a failed run can stop it. */
export interface ChainedPlan {
  readonly steps: readonly Step[];
  readonly results: readonly Selection[];
}

function selectShape(shape: Shape, outputIndex: number): Shape {
  if (outputIndex === 0) return shape;
  if (shape.kind === "tuple" && shape.elements[outputIndex - 1]) return shape.elements[outputIndex - 1];
  throw invalidArgument(
    `output_index: expected 0, or an element of ${formatShape(shape)} counted from 1, got ${outputIndex}.`,
  );
}

export function checkPlan(
  ops: readonly xrt.IXRTChainedExecuteOp[],
  rngSeed: number,
  allocations: AllocationTable,
  cache: Compilations,
): ChainedPlan {
  const steps: Step[] = [];
  const results = new Map<number, Selection>();
  const resultCount = ops.reduce((sum, { outputs }) => sum + (outputs?.length ?? 0), 0);
  const handleOf = (field: Int64 | null | undefined): Handle => int64ToBigInt(field ?? 0);

  const stepOf = (op: xrt.IXRTChainedExecuteOp): Step => {
    const inputs = (op.inputs ?? []).map((input) => ({
      opIndex: int64ToNumber(input.opIndex),
      outputIndex: int64ToNumber(input.outputIndex),
    }));
    if (op.opOneof === "dataHandle") {
      if (inputs.length > 0) throw invalidArgument(`expected no inputs with a data_handle, got ${inputs.length}.`);
      const source = allocations.lookUp(handleOf(op.dataHandle));
      return { source, shape: source.shape, inputs };
    }
    if (!op.opOneof) throw invalidArgument("expected a data_handle or a computation_handle, found neither.");
    const source = cache.lookUp(handleOf(op.computationHandle));
    const shapes = inputs.map(({ opIndex, outputIndex }) => {
      if (steps[opIndex]) return selectShape(steps[opIndex].shape, outputIndex);
      throw invalidArgument(`op_index: expected one of the ${steps.length} ops before this one, got ${opIndex}.`);
    });
    source.checkCall(shapes, rngSeed);
    return { source, shape: source.shape.result, inputs };
  };

  for (const [opIndex, op] of ops.entries()) {
    try {
      const step = stepOf(op);
      for (const output of op.outputs ?? []) {
        const [outputIndex, resultIndex] = [int64ToNumber(output.outputIndex), int64ToNumber(output.resultIndex)];
        selectShape(step.shape, outputIndex);
        if (resultIndex < 0 || resultIndex >= resultCount || results.has(resultIndex))
          throw invalidArgument(`result_index: expected each of 0 to ${resultCount - 1} once, got ${resultIndex}.`);
        results.set(resultIndex, { opIndex, outputIndex });
      }
      steps.push(step);
    } catch (error) {
      throw withContext(`op ${opIndex} of the plan`, error);
    }
  }
  return { steps, results: [...results].sort(([a], [b]) => a - b).map(([, selection]) => selection) };
}

/** Frees each intermediate value after its last use. No input changes, even where a program has aliases. */
export async function runPlan(
  { steps, results }: ChainedPlan,
  allocations: AllocationTable,
  memory: MemoryManager,
): Promise<Handle[]> {
  const uses = steps.map(() => 0);
  for (const { opIndex } of [...steps.flatMap(({ inputs }) => inputs), ...results]) uses[opIndex]++;
  const values: Value[] = [];
  const retained = new Set<number>();
  const select = ({ opIndex, outputIndex }: Selection): Value =>
    outputIndex === 0 ? values[opIndex] : values[opIndex].elements[outputIndex - 1];
  const release = (opIndex: number): void => {
    if (retained.delete(opIndex)) memory.release(buffersOf(values[opIndex]));
  };
  try {
    for (const [i, { source, inputs }] of steps.entries()) {
      values.push(source instanceof Program ? await source.run(memory, inputs.map(select), false) : source);
      memory.retain(buffersOf(values[i]));
      retained.add(i);
      for (const { opIndex } of inputs) if (--uses[opIndex] === 0) release(opIndex);
      if (uses[i] === 0) release(i);
    }
    return results.map((selection) => allocations.add(select(selection)));
  } catch (error) {
    throw withContext(`op ${values.length} of the plan`, error);
  } finally {
    for (const opIndex of retained) release(opIndex);
  }
}
