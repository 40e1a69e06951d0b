import type { HloModule } from "@hloom/hlo";
import { type ArraySpec, type HostArray, type ProgramSource, readArrays, readProgram } from "hloom";
import { matchArrays } from "./inputs.js";

/** A program, with all that the user has said about it. */
export interface Job {
  readonly source: Exclude<ProgramSource, URL>;
  readonly feeds?: string[];
  readonly fetches?: string[];
  readonly signature?: string;
  /** By the input's position, for those with open dimensions. */
  readonly shapes: Readonly<Record<number, number[]>>;
  /** A file of arrays to run on. Without one, the inputs are generated. */
  readonly arrays?: Uint8Array;
}

export interface Input extends ArraySpec {
  /** The shape that is compiled for. */
  readonly fixed: readonly number[];
}

export interface OpenedJob {
  readonly inputs: Input[];
  readonly arrays?: HostArray[];
  toHlo(): HloModule;
}

/** For an open dimension that nothing fixes. Size 1 would let the compiler drop the dimension. */
const DEFAULT_SIZE = 4;

export async function openJob(job: Job): Promise<OpenedJob> {
  const program = await readProgram(job.source, job);
  const arrays = job.arrays && matchArrays(program.inputs, readArrays(job.arrays));
  const inputs = program.inputs.map((input, i) => {
    const given = input.shape.includes(null) ? (arrays?.[i].shape ?? job.shapes[i]) : undefined;
    return { ...input, fixed: given ?? input.shape.map((size) => size ?? DEFAULT_SIZE) };
  });
  return { inputs, arrays, toHlo: () => program.toHlo(inputs.map(({ fixed }) => fixed)) };
}
