import { LocalClient, type LocalLoadOptions, type ScopedShapedBuffer } from "@hloom/client";
import { encodeMessage } from "@hloom/proto";
import { xla } from "@hloom/proto/xla";
import { xrt } from "@hloom/proto/xrt";
import type { ExecutableLoadOptions } from "@hloom/runtime";
import {
  arrayShape,
  bytesOf,
  compatible,
  type DType,
  formatShape,
  type HostArray,
  hostArrayFromBytes,
  type Shape,
  type ShapeIndex,
  tupleShape,
  withExplicitLayout,
} from "@hloom/shape";
import { literalToProto } from "@hloom/shape/proto";
import { invalidArgument } from "@hloom/status";
import { AllocationTable } from "./allocations.js";
import { type CallMetrics, CallQueue } from "./call-queue.js";
import { checkPlan, runPlan } from "./chained.js";
import { type CacheMetrics, Compilations } from "./compilations.js";
import { checkHandle, type Handle, type Handles, listHandles } from "./handles.js";
import { buildTuple } from "./make-tuple.js";
import { MemoryManager, type MemoryMetrics } from "./memory-manager.js";
import { encodeProgramShape } from "./messages.js";
import { Program } from "./program.js";
import {
  checkBytes,
  checkCore,
  type HostValue,
  parse,
  parseAllocation,
  parseComputation,
  parseLiteral,
  parseTensors,
  type TensorOptions,
} from "./requests.js";
import { assembleLiteral, assembleValue, buffersOf, subValue } from "./value.js";

export interface XrtOptions extends Pick<ExecutableLoadOptions, "threads" | "customCalls"> {
  /** The client's device to use. By default 0. */
  readonly deviceOrdinal?: number;
  /** Whether a full device swaps allocations to the host, as by default, or fails at once. */
  readonly swap?: boolean;
  /** How many released compilations are kept, on the host, for the next `compile`. By default 64. */
  readonly cacheSize?: number;
}

export interface Compilation {
  readonly handle: Handle;
  /** A ProgramShapeProto, with the layouts that were chosen. */
  readonly programShape: Uint8Array;
}

export interface XrtMetrics extends MemoryMetrics, CacheMetrics {
  /** The allocation handles that are held. */
  readonly allocations: number;
  /** By the name of the method. */
  readonly calls: Readonly<Record<string, CallMetrics>>;
}

const NO_CONFIG = new Uint8Array();

/**
 * XRT's ops on one device. Calls take effect one at a time, in the order in which they were made, so they need not be
 * awaited in turn. A call that fails releases nothing.
 */
export class Xrt implements AsyncDisposable {
  readonly deviceOrdinal: number;
  readonly #client: LocalClient;
  readonly #loadOptions: LocalLoadOptions;
  readonly #queue = new CallQueue();
  readonly #memory: MemoryManager;
  readonly #allocations: AllocationTable;
  readonly #compilations: Compilations;

  constructor(client: LocalClient, options: XrtOptions = {}) {
    const { deviceOrdinal = 0, swap = true, cacheSize = 64, threads, customCalls } = options;
    if (!(client instanceof LocalClient)) throw invalidArgument(`Expected a LocalClient, got ${String(client)}.`);
    if (!Number.isInteger(cacheSize) || cacheSize < 0)
      throw invalidArgument(`cacheSize: expected a whole number of 0 or more, got ${String(cacheSize)}.`);
    client.device(deviceOrdinal);
    this.deviceOrdinal = deviceOrdinal;
    this.#client = client;
    this.#loadOptions = { deviceOrdinal, threads, customCalls };
    this.#compilations = new Compilations(cacheSize);
    this.#memory = new MemoryManager({
      client,
      deviceOrdinal,
      swap,
      unloadPrograms: () => this.#compilations.unloadAll(),
    });
    this.#allocations = new AllocationTable(this.#memory);
  }

  /** Takes an XLAAllocation. */
  allocate(allocation: Uint8Array): Promise<Handle> {
    return this.#queue.call("allocate", () => this.#upload(parseAllocation(allocation)));
  }

  /** Several tensors make a tuple. Each one's `data` is in the order of its layout. */
  allocateFromTensor(tensors: readonly HostArray[], options: TensorOptions = {}): Promise<Handle> {
    return this.#queue.call("allocateFromTensor", () => this.#upload(parseTensors(tensors, options)));
  }

  /** It holds zeros, and never what was there before. */
  allocateUninitialized(dtype: DType, dimensions: readonly number[]): Promise<Handle> {
    return this.#queue.call("allocateUninitialized", () => {
      if (!Array.isArray(dimensions)) throw invalidArgument(`expected a list of sizes, got ${String(dimensions)}.`);
      const shape = arrayShape(dtype, [...dimensions]);
      const { deviceOrdinal } = this;
      return () => this.#create(shape, () => this.#client.allocateShapedBuffer(tupleShape([shape]), { deviceOrdinal }));
    });
  }

  /** Gives a LiteralProto, in the allocation's layouts. */
  readLiteral(handle: Handle): Promise<Uint8Array> {
    return this.#onHandle("readLiteral", handle, () => this.#read(handle));
  }

  readLiteralAndRelease(handle: Handle): Promise<Uint8Array> {
    return this.#onHandle("readLiteralAndRelease", handle, async () => {
      const literal = await this.#read(handle);
      this.#allocations.release([handle]);
      return literal;
    });
  }

  /** Gives the arrays flat, depth first and row-major, with no proto in between. */
  readToTensor(handle: Handle): Promise<HostArray[]> {
    return this.#onHandle("readToTensor", handle, () =>
      Promise.all(
        buffersOf(this.#allocations.lookUp(handle)).map(async (buffer) => {
          const array = await this.#memory.read(buffer);
          if (array !== buffer.onHost) return array;
          return hostArrayFromBytes(array.dtype, [...array.shape], bytesOf(array).slice());
        }),
      ),
    );
  }

  /** Takes a LiteralProto in any layout. Every handle that shares a buffer sees the change. Gives `handle` back. */
  writeLiteral(handle: Handle, literal: Uint8Array): Promise<Handle> {
    return this.#queue.call("writeLiteral", () => {
      checkHandle(handle);
      const { shape, arrays } = parseLiteral(literal);
      return async () => {
        const value = this.#allocations.lookUp(handle);
        if (!compatible(value.shape, shape))
          throw invalidArgument(`expected a literal of ${formatShape(value.shape)}, got ${formatShape(shape)}.`);
        await Promise.all(buffersOf(value).map((buffer, i) => this.#memory.write(buffer, arrays[i])));
        return handle;
      };
    });
  }

  releaseAllocationHandle(handles: Handles): Promise<void> {
    return this.#queue.call("releaseAllocationHandle", () => {
      const list = listHandles(handles);
      return () => this.#allocations.release(list);
    });
  }

  releaseAllAllocations(): Promise<void> {
    return this.#queue.call("releaseAllAllocations", () => () => this.#allocations.releaseAll());
  }

  /** A handle to the part at `index`, which shares its buffers. */
  subTuple(handle: Handle, index: ShapeIndex): Promise<Handle> {
    return this.#subTuple("subTuple", handle, index, []);
  }

  subTupleAndRelease(handle: Handle, index: ShapeIndex): Promise<Handle> {
    return this.#subTuple("subTupleAndRelease", handle, index, [handle]);
  }

  /** Takes an XLATupleNode, whose leaves name `inputs`. The tuple shares their buffers. */
  makeTuple(description: Uint8Array, inputs: Handles): Promise<Handle> {
    return this.#queue.call("makeTuple", () => {
      const root = parse("XLATupleNode", xrt.XLATupleNode, description);
      const handles = listHandles(inputs);
      return () => {
        const values = handles.map((handle) => this.#allocations.lookUp(handle));
        const { value, released } = buildTuple(root, values);
        const tuple = this.#allocations.add(value);
        this.#allocations.release(new Set(released.map((index) => handles[index])));
        return tuple;
      };
    });
  }

  /** Takes an XLAComputation. Equal bytes give the same handle, which lasts until it is released as often. */
  compile(computation: Uint8Array): Promise<Compilation> {
    return this.#queue.call("compile", () => {
      const key = new Uint8Array(checkBytes("XLAComputation", computation));
      return async () => {
        const handle = await this.#compilations.acquire(
          key,
          () => this.#compile(key),
          (program) => this.#memory.withRoom(new Set(), () => program.load()),
        );
        return { handle, programShape: encodeProgramShape(this.#compilations.lookUp(handle).shape) };
      };
    });
  }

  releaseCompilationHandle(handles: Handles): Promise<void> {
    return this.#queue.call("releaseCompilationHandle", () => {
      const list = listHandles(handles);
      return () => this.#compilations.release(list);
    });
  }

  /**
   * Takes an XRTExecutionConfig. Gives one handle, or with `return_exploded_tuple` one for each element of a tuple. An
   * aliased output is written into its input's buffer, and shares it.
   */
  execute(computation: Handle, config: Uint8Array, inputs: Handles | readonly Handles[]): Promise<Handle[]> {
    return this.#queue.call("execute", () => {
      checkHandle(computation);
      const handles = listHandles(inputs);
      const flags = parse("XRTExecutionConfig", xrt.XRTExecutionConfig, config);
      checkCore(flags);
      // A proto does not tell 0 from absent.
      if (flags.deviceOrdinal !== 0 && flags.deviceOrdinal !== this.deviceOrdinal)
        throw invalidArgument(`device_ordinal: expected this Xrt's ${this.deviceOrdinal}, got ${flags.deviceOrdinal}.`);
      return async () => {
        const program = this.#compilations.lookUp(computation);
        const args = handles.map((handle) => this.#allocations.lookUp(handle));
        const shapes = args.map(({ shape }) => shape);
        program.checkCall(shapes, flags.rngSeed);
        const result = await program.run(this.#memory, args, true);
        const parts = flags.returnExplodedTuple && result.shape.kind === "tuple" ? result.elements : [result];
        const outputs = parts.map((part) => this.#allocations.add(part));
        if (flags.releaseInputHandles) this.#allocations.release(new Set(handles));
        if (flags.releaseCompilationHandle) this.#compilations.release([computation]);
        return outputs;
      };
    });
  }

  /** Takes an XRTChainedExecutePlan and an XRTChainedExecuteConfig. Gives the handles by their `result_index`. */
  executeChained(plan: Uint8Array, config: Uint8Array = NO_CONFIG): Promise<Handle[]> {
    return this.#queue.call("executeChained", () => {
      const { ops } = parse("XRTChainedExecutePlan", xrt.XRTChainedExecutePlan, plan);
      const flags = parse("XRTChainedExecuteConfig", xrt.XRTChainedExecuteConfig, config);
      checkCore(flags);
      return () =>
        runPlan(checkPlan(ops, flags.rngSeed, this.#allocations, this.#compilations), this.#allocations, this.#memory);
    });
  }

  /** Moves the allocations together, so that the device's free memory is in one piece. */
  compactAllocations(): Promise<void> {
    return this.#queue.call("compactAllocations", () => () => this.#memory.compact());
  }

  /** As things stand now, without waiting for the calls that are under way. */
  metrics(): XrtMetrics {
    const allocations = this.#allocations.size;
    return { allocations, ...this.#memory.metrics, ...this.#compilations.metrics, calls: this.#queue.metrics };
  }

  /** Releases every handle, after the calls that were already made. */
  dispose(): Promise<void> {
    return this.#queue.close(() => {
      this.#allocations.releaseAll();
      this.#compilations.clear();
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  #onHandle<T>(name: string, handle: Handle, action: () => Promise<T>): Promise<T> {
    return this.#queue.call(name, () => {
      checkHandle(handle);
      return action;
    });
  }

  #upload({ shape, arrays }: HostValue): () => Promise<Handle> {
    const { deviceOrdinal } = this;
    return () => this.#create(shape, () => this.#client.literalToShapedBuffer(arrays, { deviceOrdinal }));
  }

  /** `allocate` gives the arrays of `shape` as one flat tuple. */
  async #create(shape: Shape, allocate: () => Promise<ScopedShapedBuffer>): Promise<Handle> {
    const arrays = await this.#memory.withRoom(new Set(), allocate);
    const buffers = arrays.decomposeTuple().map((array) => this.#memory.adopt(array));
    return this.#allocations.add(assembleValue(withExplicitLayout(shape), buffers));
  }

  async #read(handle: Handle): Promise<Uint8Array> {
    const value = this.#allocations.lookUp(handle);
    const arrays = await Promise.all(buffersOf(value).map((buffer) => this.#memory.read(buffer)));
    return encodeMessage(xla.LiteralProto, literalToProto(assembleLiteral(value, arrays), value.shape));
  }

  #subTuple(name: string, handle: Handle, index: ShapeIndex, released: readonly Handle[]): Promise<Handle> {
    return this.#queue.call(name, () => {
      checkHandle(handle);
      if (!Array.isArray(index)) throw invalidArgument(`expected a tuple index as a list, got ${String(index)}.`);
      const path = [...index];
      return () => {
        const part = this.#allocations.add(subValue(this.#allocations.lookUp(handle), path));
        this.#allocations.release(released);
        return part;
      };
    });
  }

  async #compile(bytes: Uint8Array): Promise<Program> {
    const { module, layouts } = parseComputation(bytes);
    const shape = this.#client.programShape(module, layouts);
    const executable = await this.#client.compileAheadOfTime(module, { customCalls: this.#loadOptions.customCalls });
    return new Program(module, executable, shape, this.#client, this.#loadOptions);
  }
}
