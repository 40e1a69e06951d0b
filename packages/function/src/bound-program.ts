import type { HloModule } from "@hloom/hlo";
import type { SavedExecutable } from "@hloom/runtime/serialization";
import type { HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, fits, fixedShape, formatSpec } from "@hloom/tree";
import { withDonation } from "./donation.js";
import type { BindOptions, InputShapes } from "./options.js";
import { inputsWithPaths, type Program } from "./program.js";
import type { Resolved } from "./weights.js";

/** A program with what the options say of its inputs: their shapes, which are constants, and which are donated. */
export interface BoundProgram {
  readonly allInputs: readonly ArraySpec[];
  /** By position among `allInputs`. */
  readonly constants: Readonly<Record<number, HostArray>>;
  /** What a call takes: the inputs that are not constants. */
  readonly inputs: readonly ArraySpec[];
  /** The positions among `inputs` of those that a run consumes. */
  readonly donated: readonly number[];
  readonly outputNames: Program["outputNames"];
  readonly saved?: SavedExecutable;
  /** Whether the options ask for other code than the program alone would. */
  readonly isAltered: boolean;
  /** From a shape for each of `inputs`, one for each of `allInputs`. */
  allShapes(shapes: InputShapes): InputShapes;
  /** The module for these shapes of `inputs`, by default their own. The constants are still among its parameters. */
  toHlo(shapes?: InputShapes): HloModule;
}

export type HeldProgram = BoundProgram & Pick<Resolved, "hold">;

function withShapes(inputs: readonly ArraySpec[], { inputShapes, constants }: BindOptions): ArraySpec[] {
  if (inputShapes && inputShapes.length !== inputs.length) {
    throw invalidArgument(
      `inputShapes: expected a shape for each of the program's ${inputs.length} inputs, got ${inputShapes.length}.`,
    );
  }
  return inputs.map((input, i) => {
    const shape = inputShapes?.[i] ?? constants?.[i]?.shape;
    const { unknownRank: _, ...known } = input;
    if (fits(input, shape)) return { ...known, shape };
    if (!inputShapes?.[i] && (!constants?.[i] || fixedShape(input))) return input;
    throw invalidArgument(
      `Input ${i} (${input.name}): expected a shape that fits ${formatSpec(input)}, got ${JSON.stringify(shape)}.`,
    );
  });
}

/** Whether the options say which inputs they mean by name, and so need the program read first. */
export const goesByName = ({ weights, donate }: BindOptions): boolean =>
  weights !== undefined || (donate?.some((one) => typeof one === "string") ?? false);

export const bindProgram = (program: Program, options: BindOptions): Promise<BoundProgram> =>
  bindInputs(program, options, false);

/** With `defers`, the large arrays of files are deferred constants, and the caller has to release the `hold` on them. */
export async function bindInputs(program: Program, given: BindOptions, defers: boolean): Promise<HeldProgram> {
  const options = given.weights === undefined ? { ...given, weights: program.weights } : given;
  const { inputShapes } = options;
  const named = inputsWithPaths(program);
  const { constants, donate, hold }: Resolved = goesByName(options)
    ? await (await import("./weights.js")).resolveNames(withShapes(named, { inputShapes }), options, defers)
    : { constants: options.constants, donate: options.donate };
  try {
    return { ...bindByPosition(program, named, { inputShapes, constants, donate }), hold };
  } catch (error) {
    hold?.release();
    throw error;
  }
}

function bindByPosition(
  program: Program,
  named: readonly ArraySpec[],
  { inputShapes, constants = {}, donate = [] }: BindOptions,
): BoundProgram {
  const allInputs = withShapes(named, { inputShapes, constants });
  const donated = donate.map((position) => {
    if (typeof position === "number" && allInputs[position] && !constants[position]) return position;
    throw invalidArgument(
      `donate: expected the index of one of the program's ${allInputs.length} inputs that is not a constant, got ${JSON.stringify(position)}.`,
    );
  });
  const isAltered = Object.keys(constants).length > 0 || donated.length > 0;
  return {
    constants,
    isAltered,
    ...withoutValues(
      program,
      allInputs,
      allInputs.map((_, i) => Boolean(constants[i])),
      donated,
    ),
  };
}

/** Apart, so that its functions, which may outlive the compilation, do not hold the caller's weights. */
function withoutValues(
  program: Program,
  allInputs: readonly ArraySpec[],
  isConstant: readonly boolean[],
  donated: readonly number[],
): Omit<BoundProgram, "constants" | "isAltered"> {
  const inputs = allInputs.filter((_, i) => !isConstant[i]);
  const allShapes = (shapes: InputShapes): InputShapes => {
    let next = 0;
    return allInputs.map((input, i) => (isConstant[i] ? fixedShape(input) : shapes[next++]));
  };
  return {
    allInputs,
    inputs,
    donated: donated.map((position) => inputs.indexOf(allInputs[position])),
    outputNames: program.outputNames,
    saved: program.saved,
    allShapes,
    toHlo: (shapes = inputs.map(fixedShape)) => withDonation(program.toHlo(allShapes(shapes)), donated),
  };
}
