import { type Backend, type CompilerOptions, compileModule } from "@hloom/compiler";
import type { HloModule, ProgramShape } from "@hloom/hlo";
import {
  type Device,
  type DeviceMemory,
  type Executable,
  type ExecutableLoadOptions,
  LoadedExecutable,
  ResidentArray,
} from "@hloom/runtime";
import {
  byteSize,
  bytesOf,
  flattenLiteral,
  hostArrayFromBytes,
  type Literal,
  literalShape,
  type Shape,
} from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import { allocatorAt, type DeviceMemoryAllocator, type Placement, writeZeros } from "./allocator.js";
import { HostDevice, INTERPRETER, interpretedExecutable } from "./interpreter.js";
import { LocalExecutable } from "./local-executable.js";
import { arraysOf, chooseProgramShape, inputAliases, type LayoutOptions, programShapeOf } from "./program-shape.js";
import { assembleLiteral, checkLiteral, checkShape } from "./shape-tree.js";
import { liveLeaves, type ScopedShapedBuffer, type ShapedBuffer, scopedBuffer } from "./shaped-buffer.js";

/** An `XlaComputation`, or a verified module. */
export type ComputationSource = HloModule | { readonly module: HloModule };

export interface ExecutableBuildOptions extends CompilerOptions, ExecutableLoadOptions, LayoutOptions {
  /** By default 0. */
  readonly deviceOrdinal?: number;
}

export interface LocalLoadOptions extends ExecutableLoadOptions {
  /** By default 0. */
  readonly deviceOrdinal?: number;
  /** The tuples and layouts that `run` has. By default each input is a parameter, and the outputs are one tuple. */
  readonly programShape?: ProgramShape;
}

export interface BufferOptions {
  /** By default 0. */
  readonly deviceOrdinal?: number;
  readonly allocator?: DeviceMemoryAllocator;
}

export interface TransferOptions extends BufferOptions {
  /** The literal's shape, to name layouts or tokens. */
  readonly shape?: Shape;
}

function moduleOf(computation: ComputationSource): HloModule {
  const module = computation instanceof Object && "module" in computation ? computation.module : computation;
  if (module?.entry) return module;
  throw invalidArgument("Expected an XlaComputation, from builder.build(), or an HloModule, from parseHlo(text).");
}

/** Compiles for one backend, and moves values to and from its devices. It owns no memory itself. */
export class LocalClient {
  readonly platform: string;
  /** Allocates from each device's own memory. */
  readonly memoryAllocator: DeviceMemoryAllocator = {
    allocate: (deviceOrdinal, size) => this.device(deviceOrdinal).allocator.allocate(size),
    deallocate: (deviceOrdinal, memory) => this.device(deviceOrdinal).allocator.deallocate(memory),
  };
  readonly #backend: Backend | typeof INTERPRETER;
  readonly #devices: readonly Device[];

  /** A device's ordinal is its position in `devices`. */
  constructor(backend: Backend, devices: readonly Device[]);
  constructor(backend: "interpreter");
  constructor(backend: Backend | typeof INTERPRETER, devices?: readonly Device[]) {
    this.platform = backend === INTERPRETER ? backend : backend?.platform;
    if (typeof this.platform !== "string")
      throw invalidArgument(`backend: expected one such as cpuBackend(), or "interpreter", got ${String(backend)}.`);
    const all = backend === INTERPRETER ? [new HostDevice()] : devices;
    if (!Array.isArray(all) || all.length === 0)
      throw invalidArgument(`devices: expected a list of one or more ${this.platform} devices.`);
    for (const [ordinal, device] of all.entries()) {
      if (device?.platform !== this.platform)
        throw invalidArgument(`Device ${ordinal}: expected one for ${this.platform}, got one for ${device?.platform}.`);
    }
    this.#backend = backend;
    this.#devices = [...all];
  }

  /** What the compiler generates code with. The interpreter has none. */
  get backend(): Backend | undefined {
    return this.#backend === INTERPRETER ? undefined : this.#backend;
  }

  get deviceCount(): number {
    return this.#devices.length;
  }

  deviceOrdinalSupported(deviceOrdinal: number): boolean {
    return Number.isInteger(deviceOrdinal) && deviceOrdinal >= 0 && deviceOrdinal < this.deviceCount;
  }

  device(deviceOrdinal = 0): Device {
    if (this.deviceOrdinalSupported(deviceOrdinal)) return this.#devices[deviceOrdinal];
    throw invalidArgument(`deviceOrdinal: expected 0 to ${this.deviceCount - 1}, got ${String(deviceOrdinal)}.`);
  }

  /** Compiles and loads. With `constants`, the parameters of `run` are the arrays that are left, depth first. */
  async compile(computation: ComputationSource, options: ExecutableBuildOptions = {}): Promise<LocalExecutable> {
    const placement = this.#placement(options);
    const module = moduleOf(computation);
    const { parameters, result } = this.programShape(module, options);
    const executable = await this.compileAheadOfTime(module, options);
    const isLeft = (_: unknown, position: number) => !options.constants?.[position];
    const arrays = arraysOf(parameters);
    const programShape = { parameters: arrays.every(isLeft) ? parameters : arrays.filter(isLeft), result };
    const mustAlias = inputAliases(module)
      .filter(isLeft)
      .flatMap((alias, number) => (alias?.kind === "must-alias" ? [number] : []));
    const loaded = await LoadedExecutable.load(executable, placement.device, options);
    return new LocalExecutable(placement, loaded, programShape, new Set(mustAlias));
  }

  /** Compiles to data, which holds no device memory. It refers to the arrays in `constants` and does not copy them. */
  async compileAheadOfTime(computation: ComputationSource, options: CompilerOptions = {}): Promise<Executable> {
    const module = moduleOf(computation);
    const { backend } = this;
    return backend ? compileModule(module, backend, options) : interpretedExecutable(module, options);
  }

  /** The signature that `compile` gives a computation, with every layout chosen. */
  programShape(computation: ComputationSource, options: LayoutOptions = {}): ProgramShape {
    return chooseProgramShape(moduleOf(computation), options);
  }

  async load(executable: Executable, options: LocalLoadOptions = {}): Promise<LocalExecutable> {
    const placement = this.#placement(options);
    if (!executable?.main) throw invalidArgument("Expected an Executable, such as compileAheadOfTime gives.");
    const programShape = programShapeOf(executable, options.programShape);
    const loaded = await LoadedExecutable.load(executable, placement.device, options);
    return new LocalExecutable(placement, loaded, programShape);
  }

  /** A buffer of zeros. */
  async allocateShapedBuffer(shape: Shape, options: BufferOptions = {}): Promise<ScopedShapedBuffer> {
    checkShape("allocateShapedBuffer", shape);
    return this.#create(shape, options, writeZeros);
  }

  /** The literal is read before this returns, so the caller may reuse it at once. */
  async literalToShapedBuffer(literal: Literal, options: TransferOptions = {}): Promise<ScopedShapedBuffer> {
    if (options.shape !== undefined) checkShape("shape", options.shape);
    checkLiteral("literalToShapedBuffer", literal, options.shape);
    const arrays = flattenLiteral(literal);
    return this.#create(options.shape ?? literalShape(literal), options, (device, memory, i) =>
      device.write(memory, 0, bytesOf(arrays[i])),
    );
  }

  /** Gives row-major arrays that the caller owns. */
  async shapedBufferToLiteral(buffer: ShapedBuffer): Promise<Literal> {
    const memories = liveLeaves(buffer, "The buffer").map((leaf) => leaf.memory("The buffer"));
    const bytes = await Promise.all(memories.map((memory) => buffer.device.read(memory, 0, memory.size)));
    let next = 0;
    return assembleLiteral(buffer.shape, ({ dtype, dimensions }) =>
      hostArrayFromBytes(dtype, [...dimensions], bytes[next++]),
    );
  }

  /** Writes over a buffer, or over a view of a part of one. */
  async transferLiteralToDevice(literal: Literal, buffer: ShapedBuffer): Promise<void> {
    const leaves = liveLeaves(buffer, "The buffer");
    checkLiteral("transferLiteralToDevice", literal, buffer.shape);
    if (leaves.some((leaf) => leaf.isShared))
      throw new HloomError("FAILED_PRECONDITION", "A run is still reading this buffer. Await it before you write.");
    const memories = leaves.map((leaf) => leaf.memory("The buffer"));
    for (const [i, array] of flattenLiteral(literal).entries()) buffer.device.write(memories[i], 0, bytesOf(array));
    await buffer.device.synchronize?.(memories);
  }

  #placement({ deviceOrdinal = 0 }: { readonly deviceOrdinal?: number }): Placement {
    return { device: this.device(deviceOrdinal), deviceOrdinal };
  }

  async #create(
    shape: Shape,
    options: BufferOptions,
    fill: (device: Device, memory: DeviceMemory, position: number) => void,
  ): Promise<ScopedShapedBuffer> {
    const placement = this.#placement(options);
    const allocator = allocatorAt(placement, options.allocator);
    const memories: DeviceMemory[] = [];
    const arrays = arraysOf([shape]);
    try {
      for (const array of arrays) memories.push(allocator.allocate(byteSize(array)));
      for (const [i, memory] of memories.entries()) fill(placement.device, memory, i);
      await placement.device.synchronize?.(memories);
    } catch (error) {
      for (const memory of memories) allocator.deallocate(memory);
      throw error;
    }
    const leaves = arrays.map(
      ({ dtype, dimensions }, i) => new ResidentArray(placement.device, dtype, dimensions, memories[i], allocator),
    );
    return scopedBuffer(placement, shape, leaves);
  }
}
