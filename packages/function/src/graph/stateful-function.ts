import type { Argument, DeviceArray, StopOptions } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { HloomError, unlessAborted } from "@hloom/status";
import { fixedShape } from "@hloom/tree";
import type { CompiledFunction } from "../compiled-function.js";
import { FunctionBase } from "../function-base.js";
import { type Description, INTERPRETER, type ProfiledRun } from "../loaded-program.js";
import { portsFor } from "../specializations.js";
import { DynamicFn, describing } from "./dynamic-function.js";
import type { GraphVariable } from "./graph-program.js";
import { type Signature, withTaken } from "./turns.js";
import { free, type VariableStore } from "./variable-store.js";

/**
 * A function whose variables last. `step` takes them after its inputs, and gives new values after its outputs. It never
 * writes over the old ones, so a run that fails or is stopped leaves them as they were.
 */
export class StatefulFn extends FunctionBase<Description> implements CompiledFunction {
  readonly #step: CompiledFunction;
  readonly #signature: Signature;
  readonly #read: readonly string[];
  readonly #written: readonly string[];
  readonly #description: Description;

  constructor(
    step: CompiledFunction,
    signature: Signature,
    state: readonly GraphVariable[],
    readonly variables: VariableStore,
    private readonly outputCount: number,
  ) {
    const description = describing(step, outputCount);
    super(signature.inputs, step.inputs.every(fixedShape) ? description : undefined);
    this.#step = step;
    this.#signature = signature;
    this.#description = description;
    this.#read = state.map(({ name }) => name);
    this.#written = state.filter(({ isWritten }) => isWritten).map(({ name }) => name);
  }

  get backend(): string {
    return this.#step.backend;
  }

  get gpuDevice(): GPUDevice | undefined {
    return this.#step.gpuDevice;
  }

  /** Whether it takes a run to know its outputs, as when a variable can change its shape. */
  get isOpen(): boolean {
    return this.latest === undefined;
  }

  /** Whether its outputs and its report can differ from run to run. */
  get isDynamic(): boolean {
    return this.#step instanceof DynamicFn;
  }

  run(inputs: readonly Argument[], options?: StopOptions): Promise<HostArray[]> {
    return this.#inTurn(inputs, options, async (all) => {
      if (this.backend === INTERPRETER) return this.#commit(await this.#step.run(all, options));
      const arrays = await this.#step.runOnDevice(all, options);
      const own = arrays.slice(0, this.outputCount);
      try {
        const outputs = await Promise.all(own.map((array) => array.read()));
        free(this.#commit(arrays));
        return outputs;
      } catch (error) {
        free(arrays);
        throw error;
      }
    });
  }

  runSync(inputs: readonly Argument[]): HostArray[] {
    this.checkAlive();
    if (this.variables.turns.isBusy)
      throw new HloomError("FAILED_PRECONDITION", "runSync: an earlier call still has the variables. Await it first.");
    return this.#commit(this.#step.runSync(this.#withVariables(inputs)));
  }

  runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<DeviceArray[]> {
    return this.#inTurn(inputs, options, async (all) => this.#commit(await this.#step.runOnDevice(all, options)));
  }

  profile(inputs: readonly Argument[], options?: StopOptions): Promise<ProfiledRun> {
    return this.#inTurn(inputs, options, async (all) => {
      const profile = await this.#step.profile(all, options);
      return { ...profile, outputs: this.#commit(profile.outputs) };
    });
  }

  async upload(array: HostArray): Promise<DeviceArray> {
    this.checkAlive();
    return this.#step.upload(array);
  }

  protected release(): void {
    this.variables.turns.after(() => {
      this.variables.leave(this.#step);
      this.#step.dispose();
    });
  }

  #withVariables(inputs: readonly Argument[]): Argument[] {
    // So that a wrong count is told in the caller's terms.
    if (!Array.isArray(inputs) || inputs.length !== this.inputs.length) portsFor(this.inputs, inputs);
    return [...inputs, ...this.variables.valuesOf(this.#read)];
  }

  /** Keeps the new values, and gives the outputs. */
  #commit<T extends Argument>(arrays: readonly T[]): T[] {
    this.latest = this.#description;
    this.variables.replace(this.#written, arrays.slice(this.outputCount));
    return arrays.slice(0, this.outputCount);
  }

  async #inTurn<T>(
    inputs: readonly Argument[],
    options: StopOptions | undefined,
    run: (all: Argument[]) => Promise<T>,
  ): Promise<T> {
    this.checkAlive();
    return this.variables.turns.take((before) => {
      if (!before) return run(this.#withVariables(inputs));
      return withTaken(this.#signature, inputs, async (taken) => {
        await unlessAborted("The run", options?.signal, before);
        return run(this.#withVariables(taken));
      });
    });
  }
}
