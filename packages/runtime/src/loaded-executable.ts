import type { CustomCalls } from "@hloom/linalg";
import { type HostArray, hostArrayFromBytes } from "@hloom/shape";
import { HloomError, throwIfAborted, unlessAborted, withContext } from "@hloom/status";
import { stoppable } from "./abort.js";
import { checkArguments, checkDeviceArguments, checkResidentArguments } from "./arguments.js";
import type { BufferAllocation } from "./buffer-allocation.js";
import type { Allocator, Device, DeviceMemory, HostMemory, KernelLibrary, LoadOptions } from "./device.js";
import { type Argument, ResidentArray, uploadBytes } from "./device-array.js";
import type { Executable, Program } from "./executable.js";
import { all, andThen, type MaybePromise, withCleanUp } from "./maybe-promise.js";
import type { Profile } from "./profile.js";
import { type OwnedMemory, RunArguments } from "./run-arguments.js";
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
      const control = loaded.#control(options);
      for (const program of executable.prepare) {
        const results = await loaded.#runProgram(program, [], device.allocator, control);
        for (const memory of results) loaded.#prepared.push(memory);
        await device.synchronize?.(results);
        // The raw weights are not needed again.
        device.allocator.trim?.();
      }
      for (const [index, allocation] of executable.main.allocations.entries()) {
        if (allocation.kind === "constant") loaded.#constants.set(index, uploadBytes(device, allocation.bytes));
      }
      await device.synchronize?.([...loaded.#constants.values()]);
      return loaded;
    } catch (error) {
      loaded.dispose();
      throw error;
    }
  }

  /** Runs on device memory. The caller owns the results; one that aliases a donated argument is that same memory. */
  execute(args: readonly DeviceMemory[], options: RunOptions = {}): MaybePromise<DeviceMemory[]> {
    this.#checkStart(options);
    checkDeviceArguments(this.executable, args, this.donated);
    const control = this.#control(options);
    return this.#inFlight(() =>
      this.#runProgram(this.executable.main, args, options.allocator ?? this.device.allocator, control),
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
    for (const memory of [...this.#prepared, ...this.#constants.values()]) this.device.allocator.deallocate(memory);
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
      const ran = this.#runProgram(main, memories, allocator, control, consume, isForHost ? hostMemory : undefined);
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
    allocator: Allocator,
    control: Control,
    onAllocated?: () => void,
    forOutputs?: HostMemory,
  ): MaybePromise<DeviceMemory[]> {
    const temporaries: DeviceMemory[] = [];
    const outputs: DeviceMemory[] = [];
    const allocate = (owner: DeviceMemory[], size: number): DeviceMemory =>
      owner[owner.push(allocator.allocate(size)) - 1];
    const run = () => {
      const buffers = program.allocations.map((allocation, index) => {
        if (allocation.kind === "parameter") return args[allocation.number];
        if (allocation.kind === "prepared") return this.#prepared[allocation.index];
        if (allocation.kind === "output" && forOutputs) return forOutputs.allocate(allocation.size);
        if (allocation.kind !== "constant")
          return allocate(allocation.kind === "temp" ? temporaries : outputs, allocation.size);
        const resident = this.#constants.get(index);
        if (resident) return resident;
        // The constants of a prepare program are needed only while it runs.
        const memory = allocate(temporaries, allocation.size);
        this.device.write(memory, 0, allocation.bytes);
        return memory;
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
