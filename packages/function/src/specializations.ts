// A program with open dimensions, compiled for each set of shapes that it meets. It is loaded only for such a program.
import { DeviceCompilationCache, DeviceCompilationProfiler, type HeldCompilation, type Signature } from "@hloom/cache";
import { inputAliases } from "@hloom/client";
import { bindConstants } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import {
  type Argument,
  checkArguments,
  type Device,
  type MaybePromise,
  type Port,
  ResidentArray,
  sourceOf,
  whenRoomIsShort,
  withTakenArguments,
} from "@hloom/runtime";
import { arrayShape, copyLiteral } from "@hloom/shape";
import { HloomError, invalidArgument, throwIfAborted, unlessAborted } from "@hloom/status";
import { type ArraySpec, fits, formatSpec } from "@hloom/tree";
import type { BoundProgram } from "./bound-program.js";
import type { LoadedProgram } from "./loaded-program.js";
import type { ProgramOptions } from "./options.js";
import type { ProgramCache } from "./program-cache.js";
import { type BackendChoice, StaticProgram } from "./static-program.js";

/** They share their weights, but each has its own code, so only those used last are kept. */
const MAX_SPECIALIZATIONS = 16;

type Held = HeldCompilation<undefined, LoadedProgram>;
type Use<T> = (program: LoadedProgram, inputs: readonly Argument[]) => MaybePromise<T>;

const signatureOf = (inputs: readonly Argument[]): Signature => ({
  key: JSON.stringify(Array.isArray(inputs) && inputs.map((input) => input?.shape)),
});

/** A port for an input that may have open dimensions, which are taken as 1 until `shape` fixes them. */
const portOf = (input: ArraySpec, shape: readonly number[] = input.shape.map((size) => size ?? 1)): Port => ({
  name: input.name,
  shape: arrayShape(input.dtype, [...shape]),
});

export function portsFor(inputs: readonly ArraySpec[], given: readonly Argument[]): Port[] {
  const ports = inputs.map((input, i) => {
    const shape = given?.[i]?.shape;
    if (!shape || fits(input, shape)) return portOf(input, shape);
    throw invalidArgument(
      `Argument ${i} (${input.name}): expected ${formatSpec(input)}, got ${given[i].dtype}[${shape}].`,
    );
  });
  checkArguments(ports, given);
  return ports;
}

/** The program's constants, checked against its inputs. */
export function ownedCopies({ allInputs, constants }: BoundProgram): BoundProgram["constants"] {
  const ports = allInputs.map((input) => portOf(input));
  const { bound } = bindConstants(ports, constants);
  return Object.fromEntries(
    Array.from(bound, ([position, array]) => [position, sourceOf(array.data) ? array : copyLiteral(array)]),
  );
}

/** It is held weakly, so that a function that nobody disposes of does not keep its weights on the host for ever. */
const evictWhenShort = (compiled: WeakRef<DeviceCompilationCache<undefined, LoadedProgram>>): (() => void) =>
  whenRoomIsShort(
    (allocator) => compiled.deref()?.evictOldest(({ loaded }) => loaded.device.allocator === allocator) ?? false,
  );

export class Specializations {
  readonly #compiled = new DeviceCompilationCache<undefined, LoadedProgram>({ maxExecutables: MAX_SPECIALIZATIONS });
  readonly #profiler = new DeviceCompilationProfiler();
  /** It has the name of its module, once there is one. */
  readonly #cluster = { name: "" };

  readonly #stopEvicting = evictWhenShort(new WeakRef(this.#compiled));

  constructor(
    private readonly program: BoundProgram,
    private readonly choice: BackendChoice,
    private readonly options: ProgramOptions,
    private readonly cache: ProgramCache | undefined,
    /** Lets go of the files of the weights, which any new shape may need. */
    private releaseWeights?: () => void,
  ) {}

  get backend(): string {
    return this.choice.backend ?? this.choice.client.platform;
  }

  get defaultDevice(): Device {
    return this.choice.client.device();
  }

  /** The program for the shapes of `inputs`, which has to be compiled already. */
  compiledFor(inputs: readonly Argument[]): LoadedProgram {
    const signature = signatureOf(inputs);
    const program = this.#hit(signature);
    if (program) return program;
    throw new HloomError(
      "FAILED_PRECONDITION",
      `runSync: the program has open dimensions, and is not compiled for ${signature.key}. Pass inputShapes to compile, or await run first.`,
    );
  }

  /** Calls `use` with the program for the shapes of `inputs`, and with the values that they have now. */
  use<T>(inputs: readonly Argument[], signal: AbortSignal | undefined, use: Use<T>): MaybePromise<T> {
    const signature = signatureOf(inputs);
    const program = this.#hit(signature);
    return program ? use(program, inputs) : this.#compileAndUse(signature, inputs, signal, use);
  }

  dispose(): void {
    const release = this.releaseWeights;
    this.releaseWeights = undefined;
    this.#stopEvicting();
    this.#compiled.close();
    if (release) void this.#compiled.whenIdle().then(release);
  }

  #hit(signature: Signature): LoadedProgram | undefined {
    if (!this.#compiled.lookup(signature)?.executable) return undefined;
    this.#profiler.registerExecution(this.#cluster);
    return this.#compiled.lookupOrCreate(signature).executable;
  }

  async #compileAndUse<T>(
    signature: Signature,
    inputs: readonly Argument[],
    signal: AbortSignal | undefined,
    use: Use<T>,
  ): Promise<T> {
    if (signal !== undefined) throwIfAborted("The run", signal);
    // Each call is checked by itself, so that a wrong one fails no other that waits for the same shapes.
    const ports = portsFor(this.program.inputs, inputs);
    const isCompiling = this.#compiled.lookup(signature)?.compileState === "compiling";
    const needsModule = !isCompiling || inputs.some((array) => array instanceof ResidentArray);
    const module = needsModule ? this.program.toHlo(ports.map(({ shape }) => shape.dimensions)) : undefined;
    this.#cluster.name ||= module?.name ?? "";
    return withTakenArguments(ports, inputs, new Set(module && this.#donatedBy(module)), async (taken) => {
      const request = this.#compiled.compileIfNeeded(signature, {
        cluster: this.#cluster,
        mode: "strict",
        profiler: this.#profiler,
        compile: () => this.#compile(module as HloModule),
      }) as Promise<Held>;
      try {
        return await use((await unlessAborted("The run", signal, request)).executable, taken);
      } finally {
        // After a signal, the compilation has yet to end.
        void request.then(({ release }) => release()).catch(() => {});
      }
    });
  }

  /** By position among a call's inputs. */
  #donatedBy(module: HloModule): number[] {
    return inputAliases(module)
      .filter((_, position) => !this.program.constants[position])
      .flatMap((alias, i) => (alias ? [i] : []));
  }

  async #compile(module: HloModule) {
    const { inputs, outputNames } = this.program;
    const program = new StaticProgram(
      { inputs, outputNames },
      { toHlo: () => module, cache: this.cache },
      this.options,
    );
    const executable = await program.place(this.choice);
    return { executable, compilationResult: undefined, usedPersistentCache: executable.origin === "cache" };
  }
}
