import type { ProgramShape } from "@hloom/hlo";
import type { Device, Executable, LoadedExecutable, ResidentArray } from "@hloom/runtime";
import { HloomError, invalidArgument } from "@hloom/status";
import { allocatorAt, type DeviceMemoryAllocator, type Placement } from "./allocator.js";
import { checkCompatible } from "./shape-tree.js";
import { liveLeaves, ScopedShapedBuffer, type ShapedBuffer, scopedBuffer } from "./shaped-buffer.js";

export interface ExecutableRunOptions {
  /** Must be the device that the executable was built for, which is the default. */
  readonly deviceOrdinal?: number;
  /** Supplies the result and the temporaries, and gets them back. */
  readonly allocator?: DeviceMemoryAllocator;
}

interface Input {
  readonly leaf: ResidentArray;
  readonly place: string;
  /** Whether an output is written over it. */
  readonly aliased: boolean;
  /** Whether the caller gives it up. */
  readonly donated: boolean;
}

/** A program that is loaded on one of a client's devices. */
export class LocalExecutable implements Placement, Disposable {
  readonly device: Device;
  readonly deviceOrdinal: number;
  readonly #mustAlias: ReadonlySet<number>;
  #disposed = false;

  /** Executables come from `LocalClient.compile` and `LocalClient.load`. */
  constructor(
    placement: Placement,
    /** Runs on flat lists of host arrays, device arrays or device memory, with nothing in between. */
    readonly loaded: LoadedExecutable,
    /** What `run` takes and gives, with every layout chosen. */
    readonly programShape: ProgramShape,
    mustAlias: ReadonlySet<number> = new Set(),
  ) {
    this.device = placement.device;
    this.deviceOrdinal = placement.deviceOrdinal;
    this.#mustAlias = mustAlias;
  }

  get executable(): Executable {
    return this.loaded.executable;
  }

  /**
   * Where the program aliases an output to an input, that array of a `ScopedShapedBuffer` is consumed, and that of a
   * view is copied. Wrong arguments and a lack of memory consume nothing.
   */
  async run(args: readonly ShapedBuffer[], options: ExecutableRunOptions = {}): Promise<ScopedShapedBuffer> {
    this.#checkRunnable(options);
    const inputs = this.#inputsOf(args);
    const allocator = allocatorAt(this, options.allocator);
    // The run consumes a twin of the view, and so writes over a copy.
    const arrays = inputs.map(({ leaf, aliased, donated }) => (aliased && !donated ? leaf.share() : leaf));
    try {
      return scopedBuffer(this, this.programShape.result, await this.loaded.runOnDevice(arrays, { allocator }));
    } finally {
      for (const [i, array] of arrays.entries()) if (array !== inputs[i].leaf) array.dispose();
    }
  }

  /** Frees the device memory, once the runs in flight have ended. Their results are not touched. */
  dispose(): void {
    this.#disposed = true;
    this.loaded.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #checkRunnable({ deviceOrdinal = this.deviceOrdinal }: ExecutableRunOptions): void {
    const { name } = this.executable;
    if (this.#disposed) throw new HloomError("FAILED_PRECONDITION", `${name} has been disposed.`);
    if (deviceOrdinal === this.deviceOrdinal) return;
    throw invalidArgument(
      `deviceOrdinal: expected ${this.deviceOrdinal}, where ${name} is loaded, got ${deviceOrdinal}. Load it on that device too, with client.load.`,
    );
  }

  /** The arrays of `args`, depth first, once they are known to be right. */
  #inputsOf(args: readonly ShapedBuffer[]): Input[] {
    const { parameters } = this.programShape;
    if (!Array.isArray(args) || args.length !== parameters.length) {
      const found = Array.isArray(args) ? args.length : "something that is not a list";
      throw invalidArgument(`${this.executable.name}: expected ${parameters.length} arguments, got ${found}.`);
    }
    const inputs: Input[] = [];
    const seen = new Map<ResidentArray, Input>();
    for (const [i, argument] of args.entries()) {
      const place = `Argument ${i}`;
      const leaves = liveLeaves(argument, place);
      checkCompatible(place, parameters[i], argument.shape);
      if (argument.device !== this.device) {
        throw invalidArgument(
          `${place}: expected a buffer on this client's ${this.device.platform} device ${this.deviceOrdinal}, got one on another (${argument.device.platform} device ${argument.deviceOrdinal}).`,
        );
      }
      for (const leaf of leaves) {
        const aliased = this.loaded.donated.has(inputs.length);
        const input = { leaf, place, aliased, donated: aliased && argument instanceof ScopedShapedBuffer };
        if (this.#mustAlias.has(inputs.length) && !input.donated)
          throw invalidArgument(`${place} must alias an output: expected a ScopedShapedBuffer to consume, got a view.`);
        const other = seen.get(leaf);
        if (other && (other.donated || input.donated))
          throw invalidArgument(`${place} shares memory with ${other.place}, and a donated buffer may be passed once.`);
        seen.set(leaf, input);
        inputs.push(input);
      }
    }
    return inputs;
  }
}
