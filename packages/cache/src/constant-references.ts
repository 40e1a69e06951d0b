// The key already holds the contents of each bound constant, and whoever has the key has the arrays. So an entry names
// them instead of copying them, and a model's entry is the size of its code.
import type { BufferAllocation, Executable } from "@hloom/runtime";
import { bytesOf } from "@hloom/shape";
import type { CacheKey } from "./cache-key.js";

/** `program` counts the prepare programs and then the main one. */
export type ConstantReference = readonly [program: number, allocation: number, input: number];

function mapAllocations(
  executable: Executable,
  change: (allocation: BufferAllocation, program: number, index: number) => BufferAllocation,
): Executable {
  const programs = [...executable.prepare, executable.main].map((program, number) => ({
    ...program,
    allocations: program.allocations.map((allocation, index) => change(allocation, number, index)),
  }));
  return { ...executable, prepare: programs.slice(0, -1), main: programs[programs.length - 1] };
}

const rangeOf = ({ byteOffset, byteLength }: ArrayBufferView): string => `${byteOffset}+${byteLength}`;

/** Leaves a temporary in the place of each allocation whose bytes are the very memory of a bound constant. */
export function detachConstants(
  whole: Executable,
  constants: CacheKey["constants"],
): { executable: Executable; references: ConstantReference[] } {
  const inputs = new Map<ArrayBufferLike, Map<string, number>>();
  for (const [input, { data }] of Object.entries(constants))
    inputs.set(data.buffer, (inputs.get(data.buffer) ?? new Map()).set(rangeOf(data), Number(input)));
  const references: ConstantReference[] = [];
  const executable = mapAllocations(whole, (allocation, program, index) => {
    if (allocation.kind !== "constant") return allocation;
    const input = inputs.get(allocation.bytes.buffer)?.get(rangeOf(allocation.bytes));
    if (input === undefined) return allocation;
    references.push([program, index, input]);
    return { kind: "temp", size: allocation.size };
  });
  return { executable, references };
}

export function attachConstants(
  executable: Executable,
  references: readonly ConstantReference[],
  constants: CacheKey["constants"],
): Executable {
  const inputs = new Map(references.map(([program, index, input]) => [`${program}/${index}`, input]));
  return mapAllocations(executable, (allocation, program, index) => {
    const input = inputs.get(`${program}/${index}`);
    return input === undefined
      ? allocation
      : { kind: "constant", size: allocation.size, bytes: bytesOf(constants[input]) };
  });
}
