import { type ArrayFile, type Assignment, assignInputs, findParameter } from "@hloom/function/input-files";
import type { HloModule } from "@hloom/hlo";
import { type ArraySpec, type HostArray, readProgram } from "hloom";
import { type Failure, failureOf } from "./failure.js";

/** A program, with all that the user has said about it. */
export interface Program {
  readonly name: string;
  /** Text, a binary file, or the files of a folder by their paths. */
  readonly source: string | Uint8Array | ReadonlyMap<string, Blob>;
  readonly feeds?: readonly string[];
  readonly fetches?: readonly string[];
  readonly signature?: string;
  /** By the input's name, for those with open dimensions. */
  readonly shapes: ReadonlyMap<string, readonly number[]>;
}

export interface Job extends Program {
  /** The arrays to run on. With no file, the inputs are generated. */
  readonly inputFiles: readonly ArrayFile[];
}

export interface Input extends ArraySpec {
  /** Whether its shape is the user's to choose. */
  readonly isOpen: boolean;
  /** The shape that is compiled for. */
  readonly fixed: readonly number[];
  /** The array that it got from a file. */
  readonly from?: string;
}

export interface Ports {
  readonly inputs: readonly Input[];
  readonly outputNames: readonly (string | undefined)[];
  /** On how the arrays of the files were matched and converted. */
  readonly notes: readonly string[];
  /** Why the files do not suit the program. It can then be explored, but not run. */
  readonly mismatch?: Failure;
}

export interface OpenedJob {
  readonly ports: Ports;
  readonly arrays?: HostArray[];
  toHlo(): HloModule;
}

/** For an open dimension that nothing fixes. Size 1 would let the compiler drop the dimension. */
const DEFAULT_SIZE = 4;

/** On a command line the user writes the order of the files. Here it may be that of a file manager, so it is pointed out. */
function notesOnOrder(inputs: readonly ArraySpec[], assignment: Assignment): string[] {
  const find = findParameter(inputs);
  const pairs = assignment.inputs.flatMap(({ from, position }) => {
    const [, name] = /^(?!arr_\d+\.npy$)(.*)\.npy$/i.exec(from) ?? [];
    return name && find(name) === undefined ? [`\n  ${from} -> ${position} (${inputs[position].name})`] : [];
  });
  return pairs.length > 1 ? [`matched by the order of the files, since the names differ:${pairs.join("")}`] : [];
}

function assign(
  inputs: readonly ArraySpec[],
  files: readonly ArrayFile[],
): Partial<Assignment> & Partial<Pick<Ports, "mismatch">> {
  try {
    if (files.length === 0) return {};
    const assignment = assignInputs(inputs, files);
    return { ...assignment, notes: [...notesOnOrder(inputs, assignment), ...assignment.notes] };
  } catch (error) {
    return { mismatch: failureOf(error) };
  }
}

export async function openJob({ source, feeds, fetches, signature, shapes, inputFiles }: Job): Promise<OpenedJob> {
  const program = await readProgram(source, { feeds, fetches, signature });
  const { inputs: assigned, notes = [], mismatch } = assign(program.inputs, inputFiles);
  const inputs = program.inputs.map((input, i): Input => {
    const given = assigned?.[i];
    const isOpen = !given && (input.unknownRank || input.shape.includes(null));
    const fixed = given?.array.shape ?? (isOpen ? shapes.get(input.name) : undefined);
    const from = given && given.from + (given.givenDType === input.dtype ? "" : `, converted from ${given.givenDType}`);
    return { ...input, isOpen, fixed: fixed ?? input.shape.map((size) => size ?? DEFAULT_SIZE), from };
  });
  return {
    ports: { inputs, outputNames: program.outputNames, notes, mismatch },
    arrays: assigned?.map(({ array }) => array),
    toHlo: () => program.toHlo(inputs.map(({ fixed }) => fixed)),
  };
}

/** Why `source` is no program at all, if it is none. One with a mistake in it is a program. */
export async function whyNoProgram(source: Program["source"]): Promise<Failure | undefined> {
  const failure = await readProgram(source).then(() => undefined, failureOf);
  // Only the errors for an unknown format list the known ones.
  return failure && /hloom reads HLO|looks like UTF-16/.test(failure.message) ? failure : undefined;
}
