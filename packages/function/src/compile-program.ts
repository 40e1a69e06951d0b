import { fixedShape } from "@hloom/tree";
import { bindInputs, bindProgram, goesByName, type HeldProgram } from "./bound-program.js";
import { type CompiledFunction, Fn } from "./compiled-function.js";
import { deferLarge } from "./deferred-constants.js";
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

/** The interpreter reads its constants as they are. */
const forCompiler = ({ client }: BackendChoice, constants: ProgramOptions["constants"]) =>
  client.backend ? deferLarge(constants) : (constants ?? {});

async function withOpenShapes(bound: HeldProgram, choice: BackendChoice, options: ProgramOptions): Promise<Fn> {
  const { Specializations, ownedCopies } = await import("./specializations.js");
  const { threads, customCalls, cache, cacheMaxBytes, onWarning, buckets } = options;
  // Compiling comes later, by when the caller may have reused the constants' memory, and its signal.
  const constants = forCompiler(choice, ownedCopies(bound));
  const kept = { constants, threads, customCalls, cache, cacheMaxBytes, onWarning };
  const programCache = await openCache(choice, kept, { announces: false });
  const program = { ...bound, constants };
  const programs = () => new Specializations(program, choice, kept, programCache, bound.hold?.another().release);
  if (buckets === undefined) return new Fn(bound.inputs, programs());
  const { BucketedFn, planBuckets } = await import("./buckets.js");
  const plan = planBuckets(buckets, bound.inputs);
  return new BucketedFn(program, programs(), plan);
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
  const read = async () => ("read" in source ? source.read() : source);
  const key = "read" in source && !goesByName(options) ? source.key : undefined;
  const bySource =
    key &&
    (await openCache(choice, { ...options, constants: forCompiler(choice, options.constants) }, { source: key }));
  const known = await bySource?.findFacts(choice.client);
  if (known) {
    const toHlo = async () => (await bindProgram(await read(), options)).toHlo();
    const program = new StaticProgram(
      known,
      { toHlo, cache: bySource },
      { ...options, constants: bySource?.constants },
    );
    return new Fn(known.inputs, await program.place(choice));
  }

  const program = await read();
  // The host may need the values of a graph's constants.
  const bound = await bindInputs(program, options, choice.client.backend !== undefined && !program.graph);
  try {
    if (!program.graph) return await compileBound(bound, choice, options, bySource);
    const { compileGraph } = await import("./graph/compile-graph.js");
    return await compileGraph(program.graph, bound, choice, options, (step, isPlain) =>
      compileBound(step, choice, options, isPlain ? bySource : undefined),
    );
  } finally {
    bound.hold?.release();
  }
}

async function compileBound(
  bound: HeldProgram,
  choice: BackendChoice,
  options: ProgramOptions,
  bySource: ProgramCache | undefined,
): Promise<CompiledFunction> {
  const { allInputs, inputs, outputNames, constants } = bound;
  if (!allInputs.every(fixedShape)) return withOpenShapes(bound, choice, options);
  const positional = { ...options, constants: bySource?.constants ?? forCompiler(choice, constants) };
  const saved = bound.isAltered ? undefined : bound.saved;
  const cache = bySource ?? (await openCache(choice, positional, {}));
  const facts = { inputs, outputNames, savedPlatform: saved?.platform };
  const program = new StaticProgram(facts, { toHlo: bound.toHlo, saved, cache }, positional);
  return new Fn(inputs, await program.place(choice));
}
