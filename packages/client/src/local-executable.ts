import type { ProgramShape } from "@hloom/hlo";
import type { Allocator, Device, DeviceMemory, Executable, LoadedExecutable } from "@hloom/runtime";
import { HloomError, invalidArgument } from "@hloom/status";
import { allocatorAt, type DeviceMemoryAllocator, type Placement } from "./allocator.js";
import { LeafBuffer } from "./leaf-buffer.js";
import { type RunMemory, reservedAllocator, runMemoryOf } from "./run-memory.js";
import { checkCompatible } from "./shape-tree.js";
import { liveLeaves, ScopedShapedBuffer, type ShapedBuffer, scopedBuffer } from "./shaped-buffer.js";

export interface ExecutableRunOptions {
  /** Must be the device that the executable was built for, which is the default. */
  readonly deviceOrdinal?: number;
  /** Supplies the result and the temporaries, and gets them back. */
  readonly allocator?: DeviceMemoryAllocator;
}

interface Input {
  readonly leaf: LeafBuffer;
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
  #runMemory: RunMemory | undefined;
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
    this.#runMemory ??= runMemoryOf(this.executable);
    const { aliased: aliasedNumbers, sizes, stagingBytes } = this.#runMemory;
    const inputs = this.#inputsOf(args, aliasedNumbers);
    const allocator = allocatorAt(this, options.allocator);

    /** What the run holds, with where each goes back to. */
    const held = new Map<DeviceMemory, Allocator>();
    const allocate = (size: number): DeviceMemory => {
      const memory = allocator.allocate(size);
      held.set(memory, allocator);
      return memory;
    };
    const borrowed: LeafBuffer[] = [];
    try {
      const memories = inputs.map(({ leaf, place, aliased, donated }) => {
        const memory = leaf.memory(place);
        if (!aliased || (donated && !leaf.isBorrowed)) return memory;
        const copy = allocate(memory.size);
        this.device.copy(copy, 0, memory, 0, memory.size);
        return copy;
      });
      const reserved = reservedAllocator(sizes.map(allocate));
      if (stagingBytes > 0 && aliasedNumbers.size > 0 && this.device.platform === "webgpu")
        this.device.allocator.deallocate(this.device.allocator.allocate(stagingBytes));
      for (const [i, { leaf, place, donated }] of inputs.entries()) {
        const isOwn = memories[i] === leaf.memory(place);
        if (donated && isOwn) {
          held.set(memories[i], leaf.allocator);
          leaf.surrender("donated");
        } else if (donated) leaf.free("donated");
        else borrowed[borrowed.push(leaf) - 1].borrow();
      }
      const running = this.loaded.execute(memories, { allocator: reserved });
      const outputs = running instanceof Promise ? await running : running;
      if (this.device.synchronize) await this.device.synchronize(outputs);
      const leaves = outputs.map((memory) => new LeafBuffer(memory, held.get(memory) ?? allocator));
      for (const memory of outputs) held.delete(memory);
      return scopedBuffer(this, this.programShape.result, leaves);
    } finally {
      for (const leaf of borrowed) leaf.giveBack();
      for (const [memory, owner] of held) owner.deallocate(memory);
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
  #inputsOf(args: readonly ShapedBuffer[], aliasedNumbers: ReadonlySet<number>): Input[] {
    const { parameters } = this.programShape;
    if (!Array.isArray(args) || args.length !== parameters.length) {
      const found = Array.isArray(args) ? args.length : "something that is not a list";
      throw invalidArgument(`${this.executable.name}: expected ${parameters.length} arguments, got ${found}.`);
    }
    const inputs: Input[] = [];
    const seen = new Map<LeafBuffer, Input>();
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
        const aliased = aliasedNumbers.has(inputs.length);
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
