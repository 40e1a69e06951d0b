import { type Argument, checkHostArray, type DeviceArray, type StopOptions } from "@hloom/runtime";
import { bytesOf, type DType, type HostArray, hostArrayFromBytes } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import { isDeviceArray } from "@hloom/tree";
import type { CompiledFunction } from "../compiled-function.js";
import { FunctionBase } from "../function-base.js";
import type { Description, ProfiledRun } from "../loaded-program.js";
import type { Connection } from "./connection.js";
import type { ArrayHandle, Compiled, PostedArgument, Results } from "./protocol.js";
import { WorkerVariables } from "./worker-variables.js";

/** A function that lives in a worker. */
export type WorkerFunction = Omit<CompiledFunction, "runSync" | "gpuDevice">;

class WorkerArray implements DeviceArray {
  readonly dtype: DType;
  readonly shape: readonly number[];
  readonly #connection: Connection;
  readonly #handle: number;
  #isDisposed = false;

  constructor(connection: Connection, { dtype, shape, handle }: ArrayHandle) {
    this.dtype = dtype;
    this.shape = Object.freeze(shape);
    this.#connection = connection;
    this.#handle = handle;
  }

  /** `place` says what the array is to the caller, should it be gone. */
  handle(place: string): number {
    if (this.#connection.holds(this.#handle)) return this.#handle;
    if (this.#isDisposed) throw new HloomError("FAILED_PRECONDITION", `${place} has been disposed.`);
    this.#connection.checkAlive();
    throw new HloomError(
      "FAILED_PRECONDITION",
      `${place} was donated to an earlier run, which consumed it. Use that run's result.`,
    );
  }

  async read(): Promise<HostArray> {
    return this.#connection.request("read", { handle: this.handle("This device array") });
  }

  dispose(): void {
    this.#isDisposed ||= this.#connection.holds(this.#handle);
    this.#connection.release(this.#handle);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Posting a view would copy all of its buffer, and a shared one would not be copied at all. */
function forPosting(place: string, array: HostArray): HostArray {
  checkHostArray(place, array);
  const { dtype, shape, data } = array;
  const isWhole = data.buffer instanceof ArrayBuffer && data.byteLength === data.buffer.byteLength;
  return isWhole ? { dtype, shape, data } : hostArrayFromBytes(dtype, shape, new Uint8Array(bytesOf(array)));
}

const described = ({ report, ...facts }: Compiled): Description => ({ ...facts, report: () => report });

export class WorkerFn extends FunctionBase<Description> implements WorkerFunction {
  readonly variables?: WorkerVariables;
  readonly #connection: Connection;
  readonly #handle: number;
  readonly #backend: string;

  constructor(connection: Connection, result: Results["compile"], compiled: Compiled | undefined) {
    const { handle, backend, inputs, hasVariables } = result;
    super(inputs, compiled && described(compiled));
    this.#connection = connection;
    this.#handle = handle;
    this.#backend = backend;
    if (hasVariables) this.variables = new WorkerVariables(connection, () => this.#liveHandle());
  }

  get backend(): string {
    return this.latest?.backend ?? this.#backend;
  }

  run(inputs: readonly Argument[], options?: StopOptions): Promise<HostArray[]> {
    return this.#run("run", inputs, options);
  }

  async runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<DeviceArray[]> {
    return (await this.#run("runOnDevice", inputs, options)).map((array) => new WorkerArray(this.#connection, array));
  }

  profile(inputs: readonly Argument[], options?: StopOptions): Promise<ProfiledRun> {
    return this.#run("profile", inputs, options);
  }

  async upload(array: HostArray): Promise<DeviceArray> {
    const request = { fn: this.#liveHandle(), array: forPosting("upload", array) };
    return new WorkerArray(this.#connection, await this.#connection.request("upload", request));
  }

  protected release(): void {
    this.#connection.release(this.#handle);
  }

  #liveHandle(): number {
    this.checkAlive();
    this.#connection.checkAlive();
    return this.#handle;
  }

  async #run<M extends "run" | "runOnDevice" | "profile">(
    method: M,
    given: readonly Argument[],
    options: StopOptions | undefined,
  ): Promise<Results[M]> {
    const fn = this.#liveHandle();
    if (!Array.isArray(given)) throw invalidArgument(`Expected a list of arguments, got something that is not a list.`);
    const inputs = Array.from(given, (array: Argument, i): PostedArgument => {
      const place = i < this.inputs.length ? `Argument ${i} (${this.inputs[i].name})` : `Argument ${i}`;
      // Only the present worker holds any arrays, so one that is alive is this function's worker's.
      if (array instanceof WorkerArray) return { handle: array.handle(place) };
      if (!isDeviceArray(array)) return forPosting(place, array);
      throw invalidArgument(
        `${place}: expected an array in the worker, got one outside it. Pass what its read() gives.`,
      );
    });
    const onCompiled = (compiled: Compiled) => {
      this.latest = described(compiled);
    };
    return this.#connection.request(method, { fn, inputs }, { signal: options?.signal, onCompiled });
  }
}
