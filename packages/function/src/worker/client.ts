import type { LoadWeightsOptions } from "../loaded-weights.js";
import type { LoadedWeights, ProgramOptions, Weights } from "../options.js";
import { Connection } from "./connection.js";
import type { Compiled, Posted, Spawn } from "./protocol.js";
import { WorkerFn, type WorkerFunction } from "./worker-function.js";
import { WorkerVariables } from "./worker-variables.js";
import { WorkerWeights } from "./worker-weights.js";

/** A JavaScript function cannot be sent to a worker. Whatever else the options hold is passed on. */
export type WorkerCompileOptions = Omit<ProgramOptions, "customCalls">;

const posted = <T>(value: T): Posted<T> =>
  value instanceof URL ? { href: value.href } : { value: value as Exclude<T, URL> };

/** Compiles in a worker that runs `serve`. Its functions share that worker, so that one takes the arrays of another. */
export class WorkerClient {
  #connection: Connection | undefined;

  constructor(private readonly spawn: Spawn) {}

  async compile(source: unknown, options: WorkerCompileOptions = {}): Promise<WorkerFunction> {
    const { signal, onProgress, onWarning, weights, variables, ...rest } = options;
    const sharesWith = variables instanceof WorkerVariables ? variables.fn() : undefined;
    // Those of this thread cannot be posted. The worker refuses what stands for them.
    const mode =
      sharesWith === undefined && variables !== undefined ? { variables: variables === "reset" ? variables : {} } : {};
    const sent = WorkerWeights.posted(weights);
    const connection = this.#connect();
    let compiled: Compiled | undefined;
    const onCompiled = (known: Compiled) => {
      compiled = known;
    };
    const request = { source: posted(source), weights: sent, options: { ...rest, ...mode }, sharesWith };
    const result = await connection.request("compile", request, { signal, onProgress, onWarning, onCompiled });
    return new WorkerFn(connection, result, compiled);
  }

  async loadWeights(source: Weights, { cache, ...listeners }: LoadWeightsOptions = {}): Promise<LoadedWeights> {
    const weights = WorkerWeights.posted(source);
    const connection = this.#connect();
    const { handle, arrays } = await connection.request("loadWeights", { weights, cache }, listeners);
    return new WorkerWeights(connection, handle, arrays);
  }

  #connect(): Connection {
    if (!this.#connection || this.#connection.hasEnded) this.#connection = new Connection(this.spawn);
    return this.#connection;
  }
}
