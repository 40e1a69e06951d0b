import type { CustomCalls, HostRoutine } from "@hloom/linalg";
import { bytesOf, type HostArray, hostArrayFromBytes } from "@hloom/shape";
import { HloomError, unimplemented } from "@hloom/status";
import { checkArguments, checkDeviceArguments } from "./arguments.js";
import type { Allocator, Device, DeviceMemory, KernelLibrary, LoadOptions } from "./device.js";
import type { Executable, Program } from "./executable.js";
import { all, andThen, type MaybePromise, withCleanUp } from "./maybe-promise.js";
import { CustomCallThunk } from "./thunks/custom-call-thunk.js";
import { allThunks } from "./thunks/thunk.js";

export interface ExecutableLoadOptions extends LoadOptions {
  readonly customCalls?: CustomCalls;
}

export interface RunOptions {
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

/** An executable on a device: its kernels are ready, and its constants and prepared weights are in memory. */
export class LoadedExecutable {
  readonly executable: Executable;
  readonly #device: Device;
  readonly #kernels: KernelLibrary;
  readonly #routines: CustomCalls;
  readonly #prepared: DeviceMemory[] = [];
  /** The main program's constants, by allocation. */
  readonly #constants = new Map<number, DeviceMemory>();
  #runsInFlight = 0;
  #disposed = false;

  private constructor(executable: Executable, device: Device, kernels: KernelLibrary, routines: CustomCalls) {
    this.executable = executable;
    this.#device = device;
    this.#kernels = kernels;
    this.#routines = routines;
  }

  static async load(
    executable: Executable,
    device: Device,
    options: ExecutableLoadOptions = {},
  ): Promise<LoadedExecutable> {
    const routines = await findRoutines(executable, options.customCalls ?? {});
    const loaded = new LoadedExecutable(
      executable,
      device,
      await device.loadKernels(executable.code, options),
      routines,
    );
    try {
      for (const program of executable.prepare) {
        for (const memory of await loaded.#runProgram(program, [], device.allocator)) loaded.#prepared.push(memory);
      }
      for (const [index, allocation] of executable.main.allocations.entries()) {
        if (allocation.kind === "constant") loaded.#constants.set(index, loaded.#upload(allocation.bytes));
      }
      return loaded;
    } catch (error) {
      loaded.dispose();
      throw error;
    }
  }

  /** Runs on device memory. The caller owns the results; one that aliases a donated argument is that same memory. */
  execute(args: readonly DeviceMemory[], options: RunOptions = {}): MaybePromise<DeviceMemory[]> {
    if (this.#disposed) throw new HloomError("FAILED_PRECONDITION", `${this.executable.name} has been disposed`);
    checkDeviceArguments(this.executable, args);
    this.#runsInFlight++;
    return withCleanUp(
      () => this.#runProgram(this.executable.main, args, options.allocator ?? this.#device.allocator),
      () => {
        if (--this.#runsInFlight === 0 && this.#disposed) this.#release();
      },
    );
  }

  /** Runs from host arrays to host arrays. On the CPU it never returns a promise. */
  run(inputs: readonly HostArray[]): MaybePromise<HostArray[]> {
    checkArguments(this.executable.inputs, inputs);
    const held: DeviceMemory[] = [];
    const run = () => {
      for (const input of inputs) held.push(this.#upload(bytesOf(input)));
      return andThen(this.execute(held), (results) => {
        const { allocations, results: resultAllocations } = this.executable.main;
        for (const [i, memory] of results.entries())
          if (allocations[resultAllocations[i]].kind === "output") held.push(memory);
        return all(results.map((memory, i) => this.#download(memory, i)));
      });
    };
    return withCleanUp(run, () => {
      for (const memory of held) this.#device.allocator.deallocate(memory);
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

  #upload(bytes: Uint8Array): DeviceMemory {
    const memory = this.#device.allocator.allocate(bytes.length);
    this.#device.write(memory, 0, bytes);
    return memory;
  }

  #download(memory: DeviceMemory, output: number): MaybePromise<HostArray> {
    const { dtype, dimensions } = this.executable.outputs[output].shape;
    return andThen(this.#device.read(memory, 0, memory.size), (bytes) =>
      hostArrayFromBytes(dtype, [...dimensions], bytes),
    );
  }

  #runProgram(program: Program, args: readonly DeviceMemory[], allocator: Allocator): MaybePromise<DeviceMemory[]> {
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
      const params = { device: this.#device, kernels: this.#kernels, buffers, routines: this.#routines, loops: [] };
      return andThen(program.thunks.execute(params), () => program.results.map((index) => buffers[index]));
    };
    return withCleanUp(run, (failed) => {
      for (const memory of failed ? [...temporaries, ...outputs] : temporaries) allocator.deallocate(memory);
    });
  }
}
