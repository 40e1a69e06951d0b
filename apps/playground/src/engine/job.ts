import type { HloModule } from "@hloom/hlo";
import { type ArraySpec, type HostArray, type ProgramSource, readArrays, readProgram } from "hloom";
import { matchArrays } from "./inputs.js";

/** A program, with all that the user has said about it. */
export interface Job {
  readonly source: Exclude<ProgramSource, URL>;
  readonly feeds?: string[];
  readonly fetches?: string[];
  readonly signature?: string;
  /** By the input's name, for those with open dimensions. */
  readonly shapes: ReadonlyMap<string, number[]>;
  /** A file of arrays to run on. Without one, the inputs are generated. */
  readonly arrays?: Uint8Array;
}

export interface Input extends ArraySpec {
  /** Whether its shape is the user's to choose. */
  readonly isOpen: boolean;
  /** The shape that is compiled for. */
  readonly fixed: readonly number[];
}

export interface OpenedJob {
  readonly inputs: Input[];
  readonly outputNames: readonly (string | undefined)[];
  readonly arrays?: HostArray[];
  toHlo(): HloModule;
}

/** For an open dimension that nothing fixes. Size 1 would let the compiler drop the dimension. */
const DEFAULT_SIZE = 4;

export async function openJob(job: Job): Promise<OpenedJob> {
  const program = await readProgram(job.source, job);
  const arrays = job.arrays && matchArrays(program.inputs, readArrays(job.arrays));
  const inputs = program.inputs.map((input, i) => {
    const isOpen = input.unknownRank || input.shape.includes(null);
    const given = isOpen ? (arrays?.[i].shape ?? job.shapes.get(input.name)) : undefined;
    return { ...input, isOpen, fixed: given ?? input.shape.map((size) => size ?? DEFAULT_SIZE) };
  });
  return {
    inputs,
    outputNames: program.outputNames,
    arrays,
    toHlo: () => program.toHlo(inputs.map(({ fixed }) => fixed)),
  };
}
