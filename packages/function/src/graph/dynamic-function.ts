import type { HloModule } from "@hloom/hlo";
import {
  type Argument,
  checkHostArray,
  type Device,
  type DeviceArray,
  ResidentArray,
  type StopOptions,
} from "@hloom/runtime";
import { type HostArray, leafShapes } from "@hloom/shape";
import { HloomError, throwIfAborted, unimplemented } from "@hloom/status";
import { fixedShape, isDeviceArray } from "@hloom/tree";
import { type CompiledFunction, noDeviceArrays } from "../compiled-function.js";
import { FunctionBase } from "../function-base.js";
import { type Description, INTERPRETER, type ProfiledRun } from "../loaded-program.js";
import type { InputShapes } from "../options.js";
import { portsFor } from "../specializations.js";
import type { ClusteredProgram } from "./clustered-program.js";
import { type Signature, withTaken } from "./turns.js";
import { free } from "./variable-store.js";

/** A signature that has been forgotten is traced again. */
const MAX_KNOWN_SIGNATURES = 4096;

/** How a graph runs on some shapes: as one executable, as one that says when it could not, or as clusters. */
export type Route = "static" | "checked" | "clustered";

/** Traces a graph to find its route, and keeps the module for whoever asks next for the same shapes. */
export class Router {
  readonly #routes = new Map<string, Route>();
  #traced: { readonly key: string; readonly module: HloModule } | undefined;
  #isClustered = false;

  constructor(
    private readonly trace: (shapes: InputShapes) => HloModule | undefined,
    private readonly outputCount: number,
  ) {}

  known(shapes: InputShapes): Route | undefined {
    return this.#routes.get(JSON.stringify(shapes));
  }

  route(shapes: InputShapes): Route {
    const key = JSON.stringify(shapes);
    // A shape that depends on data for some inputs does for nearly all.
    const module = this.#isClustered ? undefined : this.trace(shapes);
    this.#isClustered = !module;
    this.#traced = module && { key, module };
    const isChecked = module && leafShapes(module.entry.root.shape).length > this.outputCount;
    const route = module ? (isChecked ? "checked" : "static") : "clustered";
    if (this.#routes.size >= MAX_KNOWN_SIGNATURES) this.#routes.clear();
    this.#routes.set(key, route);
    return route;
  }

  /** For shapes whose route is not `clustered`, or those padded. */
  toHlo(shapes: InputShapes): HloModule {
    const traced = this.#traced;
    this.#traced = undefined;
    const module = traced?.key === JSON.stringify(shapes) ? traced.module : this.trace(shapes);
    if (module) return module;
    throw unimplemented(
      `buckets: for ${JSON.stringify(shapes)}, a shape of the graph depends on data. Leave them out.`,
    );
  }
}

/** What `fn` says of itself, less its outputs after the first `outputCount`. */
export const describing = (fn: CompiledFunction, outputCount: number): Description => ({
  get backend() {
    return fn.backend;
  },
  get origin() {
    return fn.origin;
  },
  get threads() {
    return fn.threads;
  },
  get outputs() {
    return fn.outputs.slice(0, outputCount);
  },
  report: () => fn.report(),
});

/** One way to run, on either route. */
interface Method<T extends Argument, Extra> {
  whole(fn: CompiledFunction, inputs: readonly Argument[]): Promise<Extra & { outputs: T[] }>;
  clustered(inputs: Promise<HostArray[]>): Promise<Extra & { outputs: T[] }>;
}

const onHost = async (array: Argument): Promise<HostArray> => (isDeviceArray(array) ? array.read() : array);
const shapesOf = (inputs: readonly Argument[]): InputShapes =>
  Array.isArray(inputs) ? inputs.map((x) => x?.shape) : [];

const needsClusters = (): HloomError =>
  new HloomError("FAILED_PRECONDITION", "runSync: a shape of this graph depends on these inputs' values. Use run.");

/** A graph whose shapes may depend on data. It is one executable wherever they do not. */
export class DynamicFn extends FunctionBase<Description> implements CompiledFunction {
  /** Its outputs and its report can differ from run to run. */
  readonly isDynamic = true;
  readonly #wholeDescription: Description | undefined;
  /** How many runs are under way that need the clusters, or may yet. */
  #running = 0;
  #isReleased = false;

  constructor(
    private readonly signature: Signature,
    private readonly router: Router,
    /** Absent if no shapes that it takes are static. */
    private readonly whole: CompiledFunction | undefined,
    private readonly clustered: ClusteredProgram,
    private readonly device: Device,
  ) {
    const description = whole && describing(whole, clustered.outputs.length);
    super(signature.inputs, signature.inputs.every(fixedShape) ? (description ?? clustered) : undefined);
    this.#wholeDescription = description;
  }

  get backend(): string {
    return (this.latest ?? this.whole ?? this.clustered).backend;
  }

  get gpuDevice(): GPUDevice | undefined {
    return this.whole?.gpuDevice ?? (this.device as { readonly gpuDevice?: GPUDevice }).gpuDevice;
  }

  async run(inputs: readonly Argument[], options?: StopOptions): Promise<HostArray[]> {
    const { outputs } = await this.#use<HostArray, object>(inputs, options, {
      whole: async (fn, taken) => ({ outputs: await fn.run(taken, options) }),
      clustered: async (taken) => ({ outputs: await this.clustered.run(taken, options?.signal) }),
    });
    return outputs;
  }

  runSync(inputs: readonly Argument[]): HostArray[] {
    this.checkAlive();
    const route = this.router.known(shapesOf(inputs));
    if (!this.whole || route === "clustered") throw needsClusters();
    const outputs = this.whole.runSync(inputs);
    this.latest = this.#wholeDescription;
    const [wrongGuess] = outputs.splice(this.clustered.outputs.length);
    if (wrongGuess?.data[0]) throw needsClusters();
    return outputs;
  }

  async runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<DeviceArray[]> {
    if (this.backend === INTERPRETER) throw noDeviceArrays();
    const { outputs } = await this.#use<DeviceArray, object>(inputs, options, {
      whole: async (fn, taken) => ({ outputs: await fn.runOnDevice(taken, options) }),
      clustered: async (taken) => {
        const outputs: DeviceArray[] = [];
        try {
          for (const array of await this.clustered.run(taken, options?.signal))
            outputs.push(await ResidentArray.upload(this.device, array));
          return { outputs };
        } catch (error) {
          free(outputs);
          throw error;
        }
      },
    });
    return outputs;
  }

  profile(inputs: readonly Argument[], options?: StopOptions): Promise<ProfiledRun> {
    return this.#use<HostArray, ProfiledRun>(inputs, options, {
      whole: (fn, taken) => fn.profile(taken, options),
      clustered: (taken) => this.clustered.profile(taken, options?.signal),
    });
  }

  async upload(array: HostArray): Promise<DeviceArray> {
    this.checkAlive();
    if (this.whole) return this.whole.upload(array);
    if (this.backend === INTERPRETER) throw noDeviceArrays();
    checkHostArray("upload", array);
    return ResidentArray.upload(this.device, array);
  }

  protected release(): void {
    this.whole?.dispose();
    this.#isReleased = true;
    if (this.#running === 0) this.clustered.dispose();
  }

  async #use<T extends Argument, Extra>(
    inputs: readonly Argument[],
    options: StopOptions | undefined,
    method: Method<T, Extra>,
  ): Promise<Extra & { outputs: T[] }> {
    this.checkAlive();
    if (options?.signal !== undefined) throwIfAborted("The run", options.signal);
    const route =
      this.router.known(shapesOf(inputs)) ??
      this.router.route(portsFor(this.inputs, inputs).map(({ shape }) => shape.dimensions));
    if (route === "static") {
      const result = await method.whole(this.whole as CompiledFunction, inputs);
      this.latest = this.#wholeDescription;
      return result;
    }
    this.#running++;
    try {
      return await withTaken(this.signature, inputs, async (taken) => {
        const checked = route === "checked" ? await this.#tryWhole(taken, method) : undefined;
        const result = checked ?? (await method.clustered(Promise.all(taken.map(onHost))));
        this.latest = checked ? this.#wholeDescription : this.clustered;
        return result;
      });
    } finally {
      if (--this.#running === 0 && this.#isReleased) this.clustered.dispose();
    }
  }

  /** Nothing if a shape that it guessed was wrong. It leaves `inputs` as they are, even those that it would consume. */
  async #tryWhole<T extends Argument, Extra>(inputs: readonly Argument[], method: Method<T, Extra>) {
    const lent = inputs.map((array) => (array instanceof ResidentArray ? array.share() : array));
    const result = await method.whole(this.whole as CompiledFunction, lent).finally(() => free(lent));
    const [wrongGuess] = result.outputs.splice(-1);
    let isRight = false;
    try {
      isRight = !(await onHost(wrongGuess)).data[0];
      return isRight ? result : undefined;
    } finally {
      free(isRight ? [wrongGuess] : [wrongGuess, ...result.outputs]);
    }
  }
}
