import type { CustomCalls, HostRoutine } from "@hloom/linalg";
import { bytesOf, type HostArray, hostArrayFromBytes } from "@hloom/shape";
import { HloomError, unimplemented, withContext } from "@hloom/status";
import { stoppable, throwIfAborted } from "./abort.js";
import { checkArguments, checkDeviceArguments, checkResidentArguments } from "./arguments.js";
import type { Allocator, Device, DeviceMemory, KernelLibrary, LoadOptions } from "./device.js";
import { type Argument, ResidentArray, uploadBytes } from "./device-array.js";
import type { Executable, Program } from "./executable.js";
import { all, andThen, type MaybePromise, withCleanUp } from "./maybe-promise.js";
import { type Profile, Profiler } from "./profile.js";
import { CustomCallThunk } from "./thunks/custom-call-thunk.js";
import { allThunks, type Interceptor } from "./thunks/thunk.js";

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
}

async function findRoutines({ prepare, main }: Executable, customCalls: CustomCalls): Promise<CustomCalls> {
  const routines: Record<string, HostRoutine> = Object.create(null);
  for (const thunk of [...prepare, main].flatMap(({ thunks }) => allThunks(thunks))) {
    if (!(thunk instanceof CustomCallThunk)) continue;
    const { target } = thunk;
    const routine = Object.hasOwn(customCalls, target)
      ? customCalls[target]
      : (await import("@hloom/linalg")).findRoutine(target);
    if (!routine) throw unimplemented(`Custom call "${target}" is not registered. Pass it in the customCalls option.`);
    routines[target] = routine;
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

/** An executable on a device: its kernels are ready, and its constants and prepared weights are in memory. */
export class LoadedExecutable {
  readonly executable: Executable;
  readonly #device: Device;
  readonly #kernels: KernelLibrary;
  readonly #routines: CustomCalls;
  readonly #prepared: DeviceMemory[] = [];
  /** The main program's constants, by allocation. */
  readonly #constants = new Map<number, DeviceMemory>();
  /** The numbers of the parameters that a run consumes. */
  readonly #donated: ReadonlySet<number>;
  #runsInFlight = 0;
  #disposed = false;

  private constructor(executable: Executable, device: Device, kernels: KernelLibrary, routines: CustomCalls) {
    this.executable = executable;
    this.#device = device;
    this.#kernels = kernels;
    this.#routines = routines;
    this.#donated = new Set(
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
      const intercept = loaded.#interceptor(options);
      for (const program of executable.prepare) {
        const results = await loaded.#runProgram(program, [], device.allocator, intercept);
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
    this.#checkAlive();
    checkDeviceArguments(this.executable, args, this.#donated);
    return this.#runMain(args, options.allocator ?? this.#device.allocator, this.#interceptor(options));
  }

  /** Gives host arrays. On the CPU it never returns a promise. A device array for a donated parameter is consumed. */
  run(inputs: readonly Argument[], options?: StopOptions): MaybePromise<HostArray[]> {
    return this.#runToHost(inputs, this.#interceptor(options));
  }

  /** Runs as `run` does, and times each thunk. A GPU is waited for after each, which makes the run slower. */
  async profile(inputs: readonly Argument[], options?: StopOptions): Promise<Profile & { outputs: HostArray[] }> {
    const profiler = new Profiler();
    return andThen(this.#runToHost(inputs, this.#interceptor(options, profiler.intercept)), (outputs) => ({
      ...profiler.finish(),
      outputs,
    }));
  }

  /** Like `run`, but the results stay on the device. */
  async runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<ResidentArray[]> {
    return andThen(this.#executeArrays(inputs, this.#interceptor(options)), async (results) => {
      try {
        await this.#device.synchronize?.(results);
      } catch (error) {
        this.#free(results);
        throw error;
      }
      return this.executable.outputs.map(
        ({ shape }, i) => new ResidentArray(this.#device, shape.dtype, shape.dimensions, results[i]),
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
    for (const memory of [...this.#prepared, ...this.#constants.values()]) this.#device.allocator.deallocate(memory);
    this.#kernels.dispose();
  }

  #checkAlive(): void {
    if (this.#disposed) throw new HloomError("FAILED_PRECONDITION", `${this.executable.name} has been disposed`);
  }

  #free(memories: readonly DeviceMemory[]): void {
    for (const memory of memories) this.#device.allocator.deallocate(memory);
  }

  /** Throws if the signal has already fired, before anything is consumed. */
  #interceptor(options: StopOptions | undefined, inner?: Interceptor): Interceptor | undefined {
    const signal = options?.signal;
    if (signal === undefined) return inner;
    const work = `The run of ${this.executable.name}`;
    throwIfAborted(work, signal);
    return stoppable(work, signal, inner);
  }

  #runMain(args: readonly DeviceMemory[], allocator: Allocator, intercept?: Interceptor): MaybePromise<DeviceMemory[]> {
    this.#runsInFlight++;
    return withCleanUp(
      () => this.#runProgram(this.executable.main, args, allocator, intercept),
      () => {
        if (--this.#runsInFlight === 0 && this.#disposed) this.#release();
      },
    );
  }

  #runToHost(inputs: readonly Argument[], intercept?: Interceptor): MaybePromise<HostArray[]> {
    return andThen(this.#executeArrays(inputs, intercept), (results) =>
      withCleanUp(
        () => all(results.map((memory, i) => this.#download(memory, i))),
        () => this.#free(results),
      ),
    );
  }

  /** The caller owns all the results. Nothing is consumed unless the arguments are right. */
  #executeArrays(inputs: readonly Argument[], intercept?: Interceptor): MaybePromise<DeviceMemory[]> {
    this.#checkAlive();
    checkArguments(this.executable.inputs, inputs);
    checkResidentArguments(this.executable.inputs, inputs, this.#device, this.#donated);
    const borrowed: ResidentArray[] = [];
    const uploaded: DeviceMemory[] = [];
    /** These come back as results. */
    const donated: DeviceMemory[] = [];
    const memoryOf = (input: Argument, number: number): DeviceMemory => {
      const resident = input instanceof ResidentArray;
      if (resident && !this.#donated.has(number)) return borrowed[borrowed.push(input) - 1].borrow();
      const memory = resident ? input.donate() : uploadBytes(this.#device, bytesOf(input as HostArray));
      (this.#donated.has(number) ? donated : uploaded).push(memory);
      return memory;
    };
    return withCleanUp(
      () => this.#runMain(inputs.map(memoryOf), this.#device.allocator, intercept),
      (failed) => {
        for (const array of borrowed) array.giveBack();
        this.#free(failed ? [...uploaded, ...donated] : uploaded);
      },
    );
  }

  #download(memory: DeviceMemory, output: number): MaybePromise<HostArray> {
    const { dtype, dimensions } = this.executable.outputs[output].shape;
    return andThen(this.#device.read(memory, 0, memory.size), (bytes) =>
      hostArrayFromBytes(dtype, [...dimensions], bytes),
    );
  }

  #runProgram(
    program: Program,
    args: readonly DeviceMemory[],
    allocator: Allocator,
    intercept?: Interceptor,
  ): MaybePromise<DeviceMemory[]> {
    const temporaries: DeviceMemory[] = [];
    const outputs: DeviceMemory[] = [];
    const allocate = (owner: DeviceMemory[], size: number): DeviceMemory =>
      owner[owner.push(allocator.allocate(size)) - 1];
    const run = () => {
      const buffers = program.allocations.map((allocation, index) => {
        if (allocation.kind === "parameter") return args[allocation.number];
        if (allocation.kind === "prepared") return this.#prepared[allocation.index];
        if (allocation.kind !== "constant")
          return allocate(allocation.kind === "temp" ? temporaries : outputs, allocation.size);
        const resident = this.#constants.get(index);
        if (resident) return resident;
        // The constants of a prepare program are needed only while it runs.
        const memory = allocate(temporaries, allocation.size);
        this.#device.write(memory, 0, allocation.bytes);
        return memory;
      });
      const params = {
        device: this.#device,
        kernels: this.#kernels,
        buffers,
        routines: this.#routines,
        loops: [],
        intercept,
      };
      return andThen(program.thunks.execute(params), () => program.results.map((index) => buffers[index]));
    };
    return withCleanUp(run, (failed) => {
      for (const memory of failed ? [...temporaries, ...outputs] : temporaries) allocator.deallocate(memory);
    });
  }
}
