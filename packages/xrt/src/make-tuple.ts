import type { xrt } from "@hloom/proto/xrt";
import { invalidArgument } from "@hloom/status";
import { checkLimits, tupleValue, type Value } from "./value.js";

/** The value that `root` describes, and the positions of the inputs that it asks to release. */
export function buildTuple(root: xrt.IXLATupleNode, inputs: readonly Value[]): { value: Value; released: number[] } {
  const releases = new Map<number, boolean>();
  const build = ({ tuples, inputIndex, releaseInputHandle }: xrt.IXLATupleNode): Value => {
    if (tuples?.length) return tupleValue(tuples.map(build));
    const [index, release] = [inputIndex ?? 0, releaseInputHandle ?? false];
    if (!inputs[index])
      throw invalidArgument(`input_index: expected one of the ${inputs.length} inputs, got ${index}.`);
    if (releases.has(index) && (release || releases.get(index)))
      throw invalidArgument(`input ${index} is used more than once, so it cannot have release_input_handle.`);
    releases.set(index, release);
    return inputs[index];
  };
  const value = build(root);
  checkLimits(value);
  return { value, released: [...releases.keys()].filter((index) => releases.get(index)) };
}
