import type { LocalClient } from "@hloom/client";
import type { CompilerOptions } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import type { Executable, MaybePromise } from "@hloom/runtime";
import type { SavedExecutable } from "@hloom/runtime/serialization";
import { throwIfAborted } from "@hloom/status";
import type { ArraySpec } from "@hloom/tree";
import { LoadedProgram, type Origin, type Placement } from "./loaded-program.js";
import type { ProgramOptions } from "./options.js";
import type { ProgramCache } from "./program-cache.js";
import { RELEASE } from "./release.js";
import { type Workload, workloadsOf } from "./workload.js";

/** Where a program runs. */
export interface BackendChoice {
  /** The client that takes a program unless `load` finds a better one. */
  readonly client: LocalClient;
  /** What that client's backend is called. By default, its platform. */
  readonly backend?: string;
  /** By default, `program.load(client)`. */
  load?(program: StaticProgram): Promise<LoadedProgram>;
}

export interface Code {
  readonly executable: Executable;
  readonly origin: Origin;
}

/** What is known of a program besides its HLO. The cache keeps it as JSON, so that a hit need not read the program. */
export interface ProgramFacts {
  readonly inputs: readonly ArraySpec[];
  readonly outputNames: readonly (string | null | undefined)[];
  /** The platform of the code that came with it, if any did. */
  readonly savedPlatform?: string;
  readonly workloads?: readonly Workload[];
}

export interface CodeSources {
  toHlo(): MaybePromise<HloModule>;
  readonly saved?: SavedExecutable;
  readonly cache?: ProgramCache;
}

/** The compiler gives the event loop turns between passes, and so a signal can fire there. */
export const stopBetweenPasses = (signal: AbortSignal | undefined): CompilerOptions["onPass"] =>
  signal && ((_, { name }) => throwIfAborted(`Compiling ${name}`, signal));

/** A program whose shapes are all fixed, on its way to a device. */
export class StaticProgram {
  readonly facts: ProgramFacts;
  readonly #sources: CodeSources;
  readonly #options: ProgramOptions;
  readonly #code = new Map<LocalClient, Promise<Code>>();
  #module: MaybePromise<HloModule> | undefined;
  #workloads: readonly Workload[] | undefined;

  constructor(facts: ProgramFacts, sources: CodeSources, options: ProgramOptions) {
    this.facts = facts;
    this.#sources = sources;
    this.#options = options;
    this.#workloads = facts.workloads;
  }

  async module(): Promise<HloModule> {
    this.#module ??= this.#sources.toHlo();
    return this.#module;
  }

  async workloads(): Promise<readonly Workload[]> {
    this.#workloads ??= workloadsOf(await this.module(), this.#options.constants);
    return this.#workloads;
  }

  /** Its code for `client`: from its own file, from the cache or from the compiler, whichever has it first. */
  compile(client: LocalClient): Promise<Code> {
    const code = this.#code.get(client) ?? this.#find(client);
    this.#code.set(client, code);
    return code;
  }

  /** Whether it came as code with no HLO, so that nothing else can be made of it. */
  get isOnlyCode(): boolean {
    return this.#sources.saved !== undefined && !this.#sources.saved.source;
  }

  async load(client: LocalClient, placement?: Placement): Promise<LoadedProgram> {
    const { executable, origin } = await this.compile(client);
    const { threads, customCalls, signal } = this.#options;
    const { loaded } = await client.load(executable, { threads, customCalls, signal, dropHostConstants: true });
    return new LoadedProgram(loaded, { ...placement, origin, outputNames: this.facts.outputNames, threads });
  }

  place(choice: BackendChoice): Promise<LoadedProgram> {
    return choice.load ? choice.load(this) : this.load(choice.client);
  }

  async #find(client: LocalClient): Promise<Code> {
    const { saved, cache } = this.#sources;
    const { constants, customCalls, signal } = this.#options;
    // Another release's code is compiled again if it can be, so that it gets this one's fixes.
    if (saved && (saved.producer === RELEASE || !saved.source) && !saved.obstacleOn(client.device()))
      return { executable: saved.executable(), origin: "file" };
    const compile = async () =>
      client.compileAheadOfTime(await this.module(), { constants, customCalls, onPass: stopBetweenPasses(signal) });
    return cache ? cache.getOrCompile(client, this, compile) : { executable: await compile(), origin: "compiler" };
  }
}
