import { fixedShape } from "@hloom/tree";
import { type BoundProgram, bindProgram, goesByName } from "./bound-program.js";
import { type CompiledFunction, Fn } from "./compiled-function.js";
import type { ProgramOptions } from "./options.js";
import type { Program } from "./program.js";
import type { ProgramCache, SourceKey } from "./program-cache.js";
import { type BackendChoice, StaticProgram } from "./static-program.js";

/** A program that has yet to be parsed, which a hit in the cache spares. */
export interface UnreadProgram {
  /** Absent where the program is more than one file. */
  readonly key?: SourceKey;
  read(): Promise<Program>;
}

/** The interpreter compiles nothing, and so keeps nothing. */
async function openCache(
  { client }: BackendChoice,
  options: ProgramOptions,
  setting: ConstructorParameters<typeof ProgramCache>[1],
): Promise<ProgramCache | undefined> {
  if (options.cache === undefined || !client.backend) return undefined;
  return new (await import("./program-cache.js")).ProgramCache(options, setting);
}

async function withOpenShapes(bound: BoundProgram, choice: BackendChoice, options: ProgramOptions): Promise<Fn> {
  const { Specializations, ownedCopies } = await import("./specializations.js");
  const { threads, customCalls, cache, cacheMaxBytes, onWarning } = options;
  // Compiling comes later, by when the caller may have reused the constants' memory, and its signal.
  const constants = ownedCopies(bound);
  const kept = { constants, threads, customCalls, cache, cacheMaxBytes, onWarning };
  const programCache = await openCache(choice, kept, { announces: false });
  return new Fn(bound.inputs, new Specializations({ ...bound, constants }, choice, kept, programCache));
}

/**
 * Binds the weights, compiles, and loads on the backend that `choice` gives. A program with open dimensions is compiled
 * later, once for each set of shapes that it is run on.
 */
export async function compileProgram(
  source: Program | UnreadProgram,
  choice: BackendChoice,
  options: ProgramOptions = {},
): Promise<CompiledFunction> {
  const bind = async () => bindProgram("read" in source ? await source.read() : source, options);
  const key = "read" in source && !goesByName(options) ? source.key : undefined;
  const bySource = key && (await openCache(choice, options, { source: key }));
  const known = await bySource?.findFacts(choice.client);
  if (known) {
    const program = new StaticProgram(known, { toHlo: async () => (await bind()).toHlo(), cache: bySource }, options);
    return new Fn(known.inputs, await program.place(choice));
  }

  const bound = await bind();
  const { allInputs, inputs, outputNames, constants } = bound;
  if (!allInputs.every(fixedShape)) return withOpenShapes(bound, choice, options);
  const positional = { ...options, constants };
  const saved = bound.isAltered ? undefined : bound.saved;
  const cache = bySource ?? (await openCache(choice, positional, {}));
  const facts = { inputs, outputNames, savedPlatform: saved?.platform };
  const program = new StaticProgram(facts, { toHlo: bound.toHlo, saved, cache }, positional);
  return new Fn(inputs, await program.place(choice));
}
