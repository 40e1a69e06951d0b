import { invalidArgument } from "@hloom/status";
import type { Executable, Port, Program } from "../executable.js";
import { KernelThunk } from "../thunks/kernel-thunk.js";
import { checkSize, wholeNumber } from "../thunks/proto-fields.js";
import { allThunks } from "../thunks/thunk.js";

function expectCount(what: string, expected: number, found: number): void {
  if (expected !== found) throw invalidArgument(`expected ${expected} ${what}, found ${found}`);
}

/** `preparedSizes` are those of the results of the programs that run before this one. */
function verifyProgram(
  { allocations, thunks, results }: Program,
  inputs: readonly Port[],
  preparedSizes: readonly number[],
  kernelCount: number,
): void {
  const parameters = new Set<number>();
  const unclaimed = new Set(results);
  expectCount("different results", results.length, unclaimed.size);
  for (const [index, allocation] of allocations.entries()) {
    const { kind, size } = allocation;
    const place = `allocation ${index}`;
    if (kind === "constant") expectCount(`bytes in ${place}`, size, allocation.bytes.length);
    if (kind === "prepared")
      expectCount(`bytes in ${place}`, preparedSizes[wholeNumber(place, allocation.index, preparedSizes.length)], size);
    if (kind === "parameter") {
      checkSize(place, inputs[wholeNumber(place, allocation.number, inputs.length)].shape, size);
      if (parameters.has(allocation.number)) throw invalidArgument(`${place}: its parameter has another allocation`);
      parameters.add(allocation.number);
    }
    // The caller frees each result, and nothing else of these.
    const isHandedOver = kind === "output" || (kind === "parameter" && allocation.donated);
    if (isHandedOver !== unclaimed.delete(index))
      throw invalidArgument(`${place} (${kind}): expected the results to be the outputs and the donated parameters`);
  }
  expectCount("parameters", inputs.length, parameters.size);
  for (const thunk of allThunks(thunks)) {
    if (thunk instanceof KernelThunk)
      wholeNumber(`the kernel of ${thunk.info.profileAnnotation}`, thunk.kernel, kernelCount);
  }
}

/** That the parts of an executable agree with each other. Each thunk has checked its own slices. */
export function verifyExecutable({ inputs, outputs, code, prepare, main }: Executable): void {
  const preparedSizes: number[] = [];
  for (const program of prepare) {
    verifyProgram(program, [], preparedSizes, code.kernels.length);
    for (const index of program.results) preparedSizes.push(program.allocations[index].size);
  }
  verifyProgram(main, inputs, preparedSizes, code.kernels.length);
  expectCount("results", outputs.length, main.results.length);
  for (const [i, { name, shape }] of outputs.entries())
    checkSize(`output ${name}`, shape, main.allocations[main.results[i]].size);
}
