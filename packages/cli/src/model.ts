import { signatureOf } from "@hloom/compiler";
import { type BoundProgram, bindProgram, type Program } from "@hloom/function";
import type { HloModule } from "@hloom/hlo";
import { type ArraySpec, specOf } from "@hloom/tree";
import { openProgram, urlOf } from "./files.js";
import type { FrontDoor } from "./front-door.js";
import { type ProgramFlags, resolveShapeFlags } from "./options.js";
import { formatProgress, withProgress } from "./progress.js";

/** A program, with the shapes and the weights of the command line. */
export interface Model extends BoundProgram {
  readonly program: Program;
}

/** The outputs of `module`, under the names that its program has for them. */
export const outputsOf = ({ outputNames }: Program, module: HloModule): ArraySpec[] =>
  signatureOf(module).outputs.map((port, i) => ({ ...specOf(port), name: outputNames[i] ?? port.name }));

export async function openModel(door: FrontDoor, place: string, flags: ProgramFlags): Promise<Model> {
  // The commands pass the weights on as constants, so the program must not bring them again.
  const { weights: own, ...program } = await openProgram(door, place, flags);
  const inputShapes = resolveShapeFlags(program.inputs, flags.inputShapes);
  const weights = flags.weights === undefined ? own : urlOf(flags.weights);
  const bind = (say: (detail: string) => void = () => {}) =>
    bindProgram(program, { inputShapes, weights, onProgress: (progress) => say(formatProgress(progress)) });
  return { program, ...(await (weights ? withProgress("Reading the weights", bind) : bind())) };
}
