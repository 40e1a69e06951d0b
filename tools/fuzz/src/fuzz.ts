import { computationsPostOrder } from "@hloom/hlo";
import { elementCount, leafShapes } from "@hloom/shape";
import { withContext } from "@hloom/status";
import { check, type Fault } from "./check.js";
import { type GeneratorOptions, randomProgram } from "./generator/index.js";
import type { ThemeName } from "./generator/themes.js";
import { formatProgram, type Program } from "./program.js";
import { instructionCount, shrink } from "./shrink.js";
import type { Target } from "./targets.js";

export interface FuzzOptions {
  /** The first seed. Each program has the next. */
  readonly seed: number;
  readonly count: number;
  readonly theme?: ThemeName;
  /** Interprets the module after each pass for the large programs too. */
  readonly allPasses?: boolean;
  /** After this many failures it stops. */
  readonly maxFailures?: number;
  readonly onFailure?: (failure: Failure) => void;
  readonly onProgress?: (totals: Totals) => void;
}

export interface Failure extends Fault {
  readonly seed: number;
  readonly theme: ThemeName;
  readonly shrunk: Program;
}

export interface Totals {
  programs: number;
  instructions: number;
  kernels: number;
  /** The modules that were interpreted after a pass. */
  passes: number;
  readonly failures: Failure[];
}

/** The interpreter runs again after each pass, so of the programs with more elements only some get that. */
const MAX_ELEMENTS_FOR_PASSES = 20_000;
const LARGE_PROGRAMS_PER_PASS_CHECK = 16;

const elementsIn = ({ module }: Program): number =>
  computationsPostOrder(module.entry)
    .flatMap(({ instructions }) => instructions.flatMap(({ shape }) => leafShapes(shape)))
    .reduce((count, { shape }) => count + elementCount(shape.dimensions), 0);

function generate(seed: number, options: GeneratorOptions): ReturnType<typeof randomProgram> {
  try {
    return randomProgram(seed, options);
  } catch (error) {
    throw withContext(`Generating seed ${seed}`, error);
  }
}

/** Finds the pass to blame, if there is one, and the least of the program that fails there. */
async function diagnose(program: Program, target: Target, seen: Fault): Promise<Fault & { shrunk: Program }> {
  let fault = (await check(program, target)).fault ?? seen;
  const { place } = fault;
  const shrunk = await shrink(program, async (candidate) => {
    const outcome = await check(candidate, target, place.startsWith("pass") || place === "prepare");
    if (outcome.fault?.place !== place) return false;
    fault = outcome.fault;
    return true;
  });
  return { ...fault, shrunk };
}

export async function fuzz(target: Target, options: FuzzOptions): Promise<Totals> {
  const { count, allPasses = false, maxFailures = 10 } = options;
  const totals: Totals = { programs: 0, instructions: 0, kernels: 0, passes: 0, failures: [] };
  const forGpu = target.backend(false).target.argumentPassing === "bindings";
  for (let seed = options.seed; totals.programs < count && totals.failures.length < maxFailures; seed++) {
    const program = generate(seed, { theme: options.theme, forGpu });
    const interpretsPasses =
      allPasses || seed % LARGE_PROGRAMS_PER_PASS_CHECK === 0 || elementsIn(program) <= MAX_ELEMENTS_FOR_PASSES;
    const { fault, kernels, passes } = await check(program, target, interpretsPasses);
    totals.programs++;
    totals.instructions += instructionCount(program);
    totals.kernels += kernels;
    totals.passes += passes;
    if (fault) {
      const failure = { seed, theme: program.theme, ...(await diagnose(program, target, fault)) };
      totals.failures.push(failure);
      options.onFailure?.(failure);
    }
    options.onProgress?.(totals);
  }
  return totals;
}

export const formatFailure = ({ seed, theme, place, message, shrunk }: Failure): string =>
  `FAILED: seed ${seed}, theme ${theme}, at ${place}: ${message}\n${formatProgram(shrunk)}\n`;
