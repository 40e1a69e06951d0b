import { signatureOf } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import type { HostArray } from "@hloom/shape";
import { type ArraySpec, specOf } from "../array-spec.js";
import { type InputShapes, resolveInputs, toPositional } from "../compile.js";
import type { Program } from "../frontends.js";
import { openProgram, urlOf } from "./files.js";
import { type ProgramFlags, resolveShapeFlags } from "./options.js";
import { formatProgress, withProgress } from "./progress.js";

/** A program, with the shapes and the weights of the command line. */
export interface Model {
  readonly program: Program;
  readonly constants: Readonly<Record<number, HostArray>> | undefined;
  /** The inputs that are not weights. */
  readonly parameters: readonly ArraySpec[];
  /** A shape for each of the program's inputs, from one for each of `parameters`. */
  allShapes(shapes: InputShapes): InputShapes;
}

/** The outputs of `module`, under the names that its program has for them. */
export const outputsOf = ({ outputNames }: Program, module: HloModule): ArraySpec[] =>
  signatureOf(module).outputs.map((port, i) => ({ ...specOf(port), name: outputNames[i] ?? port.name }));

export async function openModel(place: string, flags: ProgramFlags): Promise<Model> {
  const program = await openProgram(place, flags);
  const inputShapes = resolveShapeFlags(program.inputs, flags.inputShapes);
  const weights = flags.weights === undefined ? undefined : urlOf(flags.weights);
  const bound =
    weights &&
    (await withProgress("Reading the weights", (say) =>
      toPositional(program, {
        inputShapes,
        weights,
        onProgress: (progress) => say(formatProgress(progress)),
        constants: {},
      }),
    ));
  const constants: Model["constants"] = bound?.constants;
  const all = resolveInputs(program, { inputShapes, constants });
  return {
    program,
    constants,
    parameters: all.filter((_, i) => !constants?.[i]),
    allShapes(shapes) {
      let next = 0;
      return all.map((_, i) => constants?.[i]?.shape ?? shapes[next++]);
    },
  };
}
