import type { CustomCalls } from "@hloom/linalg";
import { type HostArray, hostArrayFromBytes } from "@hloom/shape";
import { HloomError, throwIfAborted, unlessAborted, withContext } from "@hloom/status";
import { stoppable } from "./abort.js";
import { checkArguments, checkDeviceArguments, checkResidentArguments } from "./arguments.js";
import type { BufferAllocation } from "./buffer-allocation.js";
import { sourceIn } from "./deferred-array.js";
import type { Allocator, Device, DeviceMemory, HostMemory, KernelLibrary, LoadOptions } from "./device.js";
import { type Argument, ResidentArray, uploadBytes } from "./device-array.js";
import type { Executable, Program } from "./executable.js";
import { all, andThen, type MaybePromise, withCleanUp } from "./maybe-promise.js";
import type { Profile } from "./profile.js";
import { allocateOrEvict } from "./room.js";
import { type OwnedMemory, RunArguments } from "./run-arguments.js";
import type { SharedWeights } from "./shared-weights.js";
import { withTakenArguments } from "./taken-arguments.js";
import { CopyThunk } from "./thunks/copy-thunk.js";
import { CustomCallThunk } from "./thunks/custom-call-thunk.js";
import { allThunks, type CheckedRoutine, type ExecuteParams, type Interceptor } from "./thunks/thunk.js";
import { type Turn, turnsOn } from "./turns.js";

export interface ExecutableLoadOptions extends LoadOptions, StopOptions {
  readonly customCalls?: CustomCalls;
  /** Lets go of the host's copy of the weights once they are on the device. Its `executable` then has none to load or save. */
  readonly dropHostConstants?: boolean;
}

export interface StopOptions {
  /** Stops the run between two thunks. With one, a long run on the CPU returns a promise and lets the event loop turn. */
  readonly signal?: AbortSignal;
}

export interface RunOptions extends StopOptions {
  /** Supplies the outputs and the arena in place of the device's own. */
  readonly allocator?: Allocator;
  /** Says that the caller cannot wait, so that a custom call whose routine is asynchronous fails. */
  readonly synchronous?: boolean;
}

type Routines = ExecuteParams["routines"];
/** What the caller of a run has set for its thunks. */
type Control = Pick<ExecuteParams, "intercept" | "signal" | "synchronous">;

/** The thunks that run no code of the user's, and on a CPU never wait. */
const OWN_THUNKS = ["kernel", "copy", "sequential", "while", "conditional"];

async function findRoutines({ prepare, main }: Executable, customCalls: CustomCalls): Promise<Routines> {
  const routines: Record<string, CheckedRoutine> = Object.create(null);
  for (const thunk of [...prepare, main].flatMap(({ thunks }) => allThunks(thunks))) {
    if (thunk instanceof CustomCallThunk)
      routines[thunk.target] ??= await (await import("./host-calls.js")).checkedRoutine(thunk.target, customCalls);
  }
  return routines;
}

/** Loading waits for the device after packing this much, so that few raw weights are on it at a time. */
const UNSETTLED_BYTES = 8 * 2 ** 20;

const NO_BYTES = new Uint8Array();

function withoutConstants(executable: Executable): Executable {
  const { main } = executable;
  const allocations = main.allocations.map((one) => (one.kind === "constant" ? { ...one, bytes: NO_BYTES } : one));
  // The code goes too, since it may be a view of a file that holds the weights.
  return { ...executable, code: { ...executable.code, bytes: NO_BYTES }, prepare: [], main: { ...main, allocations } };
}

const largestCopyInPlace = ({ thunks }: Program): number =>
  allThunks(thunks)
    .filter((thunk) => thunk instanceof CopyThunk)
    .filter(({ source, destination }) => source.allocation === destination.allocation)
    .reduce((most, { source }) => Math.max(most, source.size), 0);

function free(owned: readonly OwnedMemory[]): void {
  for (const { memory, allocator } of owned) allocator.deallocate(memory);
}

/** An executable on a device: its kernels are ready, and its constants and prepared weights are in memory. */
export class LoadedExecutable {
  readonly executable: Executable;
  readonly device: Device;
  readonly #kernels: KernelLibrary;
  readonly #routines: Routines;
  readonly #prepared: DeviceMemory[] = [];
  /** The main program's constants, by allocation. */
  readonly #constants = new Map<number, DeviceMemory>();
  /** Those of both that it shares with no other executable. */
  readonly #owned: DeviceMemory[] = [];
  #shared: SharedWeights | undefined;
  /** The numbers of the parameters that a run consumes. */
  readonly donated: ReadonlySet<number>;
  readonly #hostMemory: HostMemory | undefined;
  #largestCopyInPlace: number | undefined;
  #runsInFlight = 0;
  #disposed = false;

  private constructor(executable: Executable, device: Device, kernels: KernelLibrary, routines: Routines) {
    this.executable = executable;
    this.device = device;
    this.#kernels = kernels;
    this.#routines = routines;
    const isUndisturbed = () => allThunks(executable.main.thunks).every(({ kind }) => OWN_THUNKS.includes(kind));
    this.#hostMemory = device.hostMemory && isUndisturbed() ? device.hostMemory : undefined;
    this.donated = new Set(
      executable.main.allocations.flatMap((role) => (role.kind === "parameter" && role.donated ? [role.number] : [])),
    );
  }

  static async load(
    executable: Executable,
    device: Device,
    options: ExecutableLoadOptions = {},
  ): Promise<LoadedExecutable> {
    const routines = await findRoutines(executable, options.customCalls ?? {});
    const kernels = await device.loadKernels(executable.code, options).catch((error) => {
      // A device names the failures that sound code can meet.
      throw error instanceof HloomError
        ? error
        : withContext(`The code of ${executable.name} is damaged`, error, "DATA_LOSS");
    });
    const kept = options.dropHostConstants ? withoutConstants(executable) : executable;
    const loaded = new LoadedExecutable(kept, device, kernels, routines);
    try {
      loaded.#checkStart(options);
      await loaded.#loadWeights(executable, options);
      return loaded;
    } catch (error) {
      loaded.dispose();
      throw error;
    }
  }

  async #loadWeights(executable: Executable, options: ExecutableLoadOptions): Promise<void> {
    const { device } = this;
    const { name, prepare, main } = executable;
    const { signal } = options;
    const hasDeferred = [...prepare, main].some(({ allocations }) => allocations.some(sourceIn));
    const shared = hasDeferred ? new (await import("./shared-weights.js")).SharedWeights(device, name) : undefined;
    this.#shared = shared;
    shared?.checkRoom(executable);
    const own = (memory: DeviceMemory): DeviceMemory => this.#owned[this.#owned.push(memory) - 1];
    const control = this.#control(options);
    // The constants of a prepare program are needed only while it runs.
    const run = async (program: Program): Promise<DeviceMemory[]> => {
      const constants = new Map<number, DeviceMemory>();
      try {
        for (const [index, allocation] of program.allocations.entries()) {
          if (allocation.kind !== "constant") continue;
          const source = sourceIn(allocation);
          const uploaded = source && (await shared?.upload(source, allocation.size, signal));
          constants.set(index, uploaded ?? uploadBytes(device, allocation.bytes));
        }
        return await this.#runProgram(program, [], constants, device.allocator, control);
      } finally {
        for (const memory of constants.values()) device.allocator.deallocate(memory);
      }
    };

    let unsettled: DeviceMemory[] = [];
    for (const program of prepare) {
      const results =
        shared && program.recipe
          ? await shared.results(program, signal, () => run(program))
          : (await run(program)).map(own);
      for (const memory of results) unsettled.push(this.#prepared[this.#prepared.push(memory) - 1]);
      if (program !== prepare.at(-1) && unsettled.reduce((sum, { size }) => sum + size, 0) < UNSETTLED_BYTES) continue;
      await device.synchronize?.(unsettled);
      unsettled = [];
      // The raw weights are not needed again.
      device.allocator.trim?.();
    }
    for (const [index, allocation] of main.allocations.entries()) {
      if (allocation.kind !== "constant") continue;
      const source = sourceIn(allocation);
      const resident = source && (await shared?.constant(source, allocation.size, signal));
      this.#constants.set(index, resident ?? own(uploadBytes(device, allocation.bytes)));
    }
    shared?.finish();
    await device.synchronize?.([...this.#constants.values()]);
  }

  /** Runs on device memory. The caller owns the results; one that aliases a donated argument is that same memory. */
  execute(args: readonly DeviceMemory[], options: RunOptions = {}): MaybePromise<DeviceMemory[]> {
    this.#checkStart(options);
    checkDeviceArguments(this.executable, args, this.donated);
    const control = this.#control(options);
    return this.#inFlight(() =>
      this.#runProgram(
        this.executable.main,
        args,
        this.#constants,
        options.allocator ?? this.device.allocator,
        control,
      ),
    );
  }

  /**
   * Gives host arrays, and a promise of them only for the sake of a GPU, a signal or an asynchronous routine.
   * A device array for a donated
   * parameter is consumed, and one that is on another device is copied over.
   */
  run(inputs: readonly Argument[], options?: Omit<RunOptions, "allocator">): MaybePromise<HostArray[]> {
    return andThen(this.#start(inputs, options, true), (results) => this.#download(results));
  }

  /** Runs as `run` does, and times each thunk. A GPU is waited for after each, which makes the run slower. */
  async profile(inputs: readonly Argument[], options?: StopOptions): Promise<Profile & { outputs: HostArray[] }> {
    this.#checkStart(options);
    return this.#later(inputs, async (taken) => {
      const profiler = new (await import("./profiler.js")).Profiler();
      const outputs = await this.#download(await this.#schedule(taken, options, profiler.intercept));
      return { ...profiler.finish(), outputs };
    });
  }

  /** Like `run`, but the results stay on the device. */
  async runOnDevice(inputs: readonly Argument[], options?: RunOptions): Promise<ResidentArray[]> {
    return andThen(this.#start(inputs, options), async (results) => {
      try {
        await this.device.synchronize?.(results.map(({ memory }) => memory));
      } catch (error) {
        free(results);
        throw error;
      }
      return this.executable.outputs.map(
        ({ shape }, i) =>
          new ResidentArray(this.device, shape.dtype, shape.dimensions, results[i].memory, results[i].allocator),
      );
    });
  }

  /** Frees the device memory, once the runs in flight have ended. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    if (this.#runsInFlight === 0) this.#release();
  }

  #release(): void {
    for (const memory of this.#owned) this.device.allocator.deallocate(memory);
    this.#shared?.release();
    this.#kernels.dispose();
  }

  get #work(): string {
    return `The run of ${this.executable.name}`;
  }

  /** Comes before anything is consumed. */
  #checkStart(options: StopOptions | undefined): void {
    if (options?.signal !== undefined) throwIfAborted(this.#work, options.signal);
    if (this.#disposed) throw new HloomError("FAILED_PRECONDITION", `${this.executable.name} has been disposed`);
  }

  #control(options: RunOptions | undefined, inner?: Interceptor): Control {
    const { signal, synchronous } = options ?? {};
    return { signal, synchronous, intercept: signal === undefined ? inner : stoppable(this.#work, signal, inner) };
  }

  /** Keeps the kernels and the weights for as long as `run` lasts. */
  #inFlight<T>(run: () => MaybePromise<T>, turn?: Turn): MaybePromise<T> {
    this.#runsInFlight++;
    return withCleanUp(run, () => {
      turn?.end();
      if (--this.#runsInFlight === 0 && this.#disposed) this.#release();
    });
  }

  /** For a run that has to wait before it starts: `run` gets the inputs as they are now. */
  #later<T>(inputs: readonly Argument[], run: (taken: Argument[]) => Promise<T>, turn?: Turn): MaybePromise<T> {
    return this.#inFlight(() => withTakenArguments(this.executable.inputs, inputs, this.donated, run), turn);
  }

  /** Takes the inputs before it returns. The caller owns the results. Nothing is consumed unless the arguments are right. */
  #start(inputs: readonly Argument[], options?: RunOptions, isForHost = false): MaybePromise<OwnedMemory[]> {
    this.#checkStart(options);
    checkArguments(this.executable.inputs, inputs);
    checkResidentArguments(this.executable.inputs, inputs, this.donated);
    return this.#schedule(inputs, options, undefined, isForHost);
  }

  /** Runs at once, unless that has to wait for a turn or for an array of another device. */
  #schedule(
    inputs: readonly Argument[],
    options?: RunOptions,
    inner?: Interceptor,
    isForHost = false,
  ): MaybePromise<OwnedMemory[]> {
    const control = this.#control(options, inner);
    const allocator = options?.allocator ?? this.device.allocator;
    const turn = options?.signal && turnsOn(this.device).ask(this.#bytesToAllocate(inputs));
    if (!turn?.wait && !inputs.some(this.#isElsewhere))
      return this.#inFlight(() => this.#runNow(inputs, allocator, control, isForHost), turn);
    const run = async (taken: Argument[]) => {
      if (turn?.wait) await unlessAborted(this.#work, options?.signal, turn.wait);
      const here = await Promise.all(taken.map((array) => (this.#isElsewhere(array) ? array.read() : array)));
      return this.#runNow(here, allocator, control);
    };
    return this.#later(inputs, run, turn);
  }

  /** An array that is on the device already costs a run nothing. */
  #bytesToAllocate(inputs: readonly Argument[]): number {
    const isHere = (array: Argument) => array instanceof ResidentArray && array.device === this.device;
    const isNew = (role: BufferAllocation) =>
      role.kind === "parameter" ? !isHere(inputs[role.number]) : role.kind === "output" || role.kind === "temp";
    return this.executable.main.allocations.reduce((sum, role) => sum + (isNew(role) ? role.size : 0), 0);
  }

  /** Whether it has to be waited for. */
  readonly #isElsewhere = (array: Argument): array is ResidentArray =>
    array instanceof ResidentArray && array.device !== this.device && array.device.synchronize !== undefined;

  #runNow(
    inputs: readonly Argument[],
    allocator: Allocator,
    control: Control,
    isForHost = false,
  ): MaybePromise<OwnedMemory[]> {
    const { main } = this.executable;
    const hostMemory = control.intercept ? undefined : this.#hostMemory;
    const args = new RunArguments(this.device, allocator, hostMemory);
    // Only once the run has all its memory, so that a lack of it consumes nothing.
    const consume = () => {
      if (!args.hasDonors) return;
      this.#largestCopyInPlace ??= largestCopyInPlace(main);
      if (this.#largestCopyInPlace > 0) this.device.checkRoomToCopy?.(this.#largestCopyInPlace);
      args.consume();
    };
    const run = () => {
      const memories = inputs.map((input, number) => args.add(input, this.donated.has(number)));
      const ran = this.#runProgram(
        main,
        memories,
        this.#constants,
        allocator,
        control,
        consume,
        isForHost ? hostMemory : undefined,
      );
      return andThen(ran, (results) => args.claim(results));
    };
    return withCleanUp(run, (failed) => args.release(failed));
  }

  #download(results: readonly OwnedMemory[]): MaybePromise<HostArray[]> {
    const read = ({ memory }: OwnedMemory, output: number) => {
      const { dtype, dimensions } = this.executable.outputs[output].shape;
      return andThen(memory.hostBytes ?? this.device.read(memory, 0, memory.size), (bytes) =>
        hostArrayFromBytes(dtype, [...dimensions], bytes),
      );
    };
    return withCleanUp(
      () => all(results.map(read)),
      () => free(results),
    );
  }

  #runProgram(
    program: Program,
    args: readonly DeviceMemory[],
    constants: ReadonlyMap<number, DeviceMemory>,
    allocator: Allocator,
    control: Control,
    onAllocated?: () => void,
    forOutputs?: HostMemory,
  ): MaybePromise<DeviceMemory[]> {
    const temporaries: DeviceMemory[] = [];
    const outputs: DeviceMemory[] = [];
    const allocate = (owner: DeviceMemory[], size: number): DeviceMemory =>
      owner[owner.push(allocateOrEvict(allocator, size)) - 1];
    const run = () => {
      const buffers = program.allocations.map((allocation, index) => {
        if (allocation.kind === "parameter") return args[allocation.number];
        if (allocation.kind === "prepared") return this.#prepared[allocation.index];
        if (allocation.kind === "output" && forOutputs) return forOutputs.allocate(allocation.size);
        return constants.get(index) ?? allocate(allocation.kind === "temp" ? temporaries : outputs, allocation.size);
      });
      onAllocated?.();
      const params = {
        device: this.device,
        kernels: this.#kernels,
        buffers,
        routines: this.#routines,
        loops: [],
        ...control,
      };
      return andThen(program.thunks.execute(params), () => program.results.map((index) => buffers[index]));
    };
    return withCleanUp(run, (failed) => {
      for (const memory of failed ? [...temporaries, ...outputs] : temporaries) allocator.deallocate(memory);
    });
  }
}
