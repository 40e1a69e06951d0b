import type { Argument, DeviceArray, StopOptions, Threads } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import { type ArraySpec, type Caller, type CallInputs, type CallOptions, callerOf } from "@hloom/tree";
import type { Description, Origin, Report } from "./loaded-program.js";

/** What a function and its twin in a worker have in common. */
export abstract class FunctionBase<Code extends Description> {
  #caller: Caller | undefined;
  #isDisposed = false;

  constructor(
    readonly inputs: readonly ArraySpec[],
    /** With open dimensions, the code of the last run. */
    protected latest: Code | undefined,
  ) {}

  get origin(): Origin {
    return this.#known().origin;
  }

  get threads(): Threads {
    return this.#known().threads;
  }

  get outputs(): readonly ArraySpec[] {
    return this.#known().outputs;
  }

  abstract run(inputs: readonly Argument[], options?: StopOptions): Promise<HostArray[]>;
  abstract runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<DeviceArray[]>;

  call<Result>(inputs: CallInputs = {}, options?: CallOptions): Promise<Result> {
    this.#caller ??= callerOf(this);
    return this.#caller("run", inputs, options);
  }

  callOnDevice<Result>(inputs: CallInputs = {}, options?: CallOptions): Promise<Result> {
    this.#caller ??= callerOf(this);
    return this.#caller("runOnDevice", inputs, options);
  }

  report(): Report {
    return this.#known().report();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  protected abstract release(): void;

  protected checkAlive(): void {
    if (this.#isDisposed)
      throw new HloomError("FAILED_PRECONDITION", "This function has been disposed. Compile the program again.");
  }

  #known(): Code {
    if (this.latest) return this.latest;
    throw new HloomError(
      "FAILED_PRECONDITION",
      "The program has open dimensions. Pass inputShapes to compile, or run it first.",
    );
  }
}
