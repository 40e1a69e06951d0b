import type { ProgramOptions } from "../options.js";
import { Connection } from "./connection.js";
import type { Compiled, Posted, Spawn } from "./protocol.js";
import { WorkerFn, type WorkerFunction } from "./worker-function.js";

/** A JavaScript function cannot be sent to a worker. Whatever else the options hold is passed on. */
export type WorkerCompileOptions = Omit<ProgramOptions, "customCalls">;

const posted = <T>(value: T): Posted<T> =>
  value instanceof URL ? { href: value.href } : { value: value as Exclude<T, URL> };

/** Compiles in a worker that runs `serve`. Its functions share that worker, so that one takes the arrays of another. */
export class WorkerClient {
  #connection: Connection | undefined;

  constructor(private readonly spawn: Spawn) {}

  async compile(source: unknown, options: WorkerCompileOptions = {}): Promise<WorkerFunction> {
    const { signal, onProgress, onWarning, weights, ...rest } = options;
    if (!this.#connection || this.#connection.hasEnded) this.#connection = new Connection(this.spawn);
    const connection = this.#connection;
    let compiled: Compiled | undefined;
    const onCompiled = (known: Compiled) => {
      compiled = known;
    };
    const request = { source: posted(source), weights: posted(weights), options: rest };
    const result = await connection.request("compile", request, { signal, onProgress, onWarning, onCompiled });
    return new WorkerFn(connection, result, compiled);
  }
}
