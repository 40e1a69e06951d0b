import type { Progress } from "@hloom/array-io/url";
import { HloomError, printWarning, throwIfAborted, type WarningListener, withContext } from "@hloom/status";
import type { Compiled, Method, Reply, Requests, Results, Spawn, WorkerPort } from "./protocol.js";

interface RequestOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onWarning?: WarningListener;
  readonly onCompiled?: (compiled: Compiled) => void;
}

interface Pending extends RequestOptions {
  /** Set once the caller has had its error, though the worker is still to answer. */
  isAbandoned: boolean;
  /** The function that it runs. */
  readonly fn: number | undefined;
  resolve(result: Results[Method]): void;
  reject(error: unknown): void;
}

/** One worker. It ends once it holds nothing and has nothing to do, which gives all its memory back. */
export class Connection {
  readonly #port: WorkerPort;
  readonly #pending = new Map<number, Pending>();
  /** The functions and the arrays that the worker holds. */
  readonly #handles = new Set<number>();
  /** By the request that compiled a function, which with open dimensions goes on warning. */
  readonly #functions = new Map<number, { readonly handle: number; readonly onWarning?: WarningListener }>();
  #nextId = 0;
  #failure: HloomError | undefined;

  constructor(spawn: Spawn) {
    try {
      this.#port = spawn(
        (reply) => this.#receive(reply),
        (reason) => this.#end(reason),
      );
    } catch (error) {
      throw withContext("Cannot start a worker", error, "UNAVAILABLE");
    }
  }

  get hasEnded(): boolean {
    return this.#failure !== undefined;
  }

  checkAlive(): void {
    if (this.#failure) throw this.#failure;
  }

  holds(handle: number): boolean {
    return this.#handles.has(handle);
  }

  /** A signal rejects at once, even while the worker is in a kernel or in the runs that came before. */
  async request<M extends Method>(method: M, request: Requests[M], options: RequestOptions = {}): Promise<Results[M]> {
    const { signal } = options;
    const work = method === "compile" ? "Compiling" : method === "loadWeights" ? "Loading the weights" : "The run";
    const id = this.#nextId++;
    const abort = () => this.#abandon(id, () => signal && throwIfAborted(work, signal));
    try {
      this.checkAlive();
      if (signal !== undefined) throwIfAborted(work, signal);
      this.#port.post({ kind: "request", id, method, request, isStoppable: signal !== undefined });
    } catch (error) {
      this.#settle();
      throw error instanceof HloomError
        ? error
        : withContext("Cannot send this to a worker", error, "INVALID_ARGUMENT");
    }
    this.#port.hold(true);
    signal?.addEventListener("abort", abort);
    try {
      const reply = new Promise((resolve, reject) => {
        this.#pending.set(id, {
          ...options,
          fn: "fn" in request ? request.fn : undefined,
          isAbandoned: false,
          resolve,
          reject,
        });
      });
      return (await reply) as Results[M];
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  release(handle: number): void {
    if (!this.#handles.delete(handle)) return;
    for (const [id, fn] of this.#functions) if (fn.handle === handle) this.#functions.delete(id);
    this.#port.post({ kind: "dispose", handle });
    this.#settle();
  }

  /** Gives up on a request if `step` throws. */
  #abandon(id: number, step: () => void): void {
    const pending = this.#pending.get(id);
    if (!pending || pending.isAbandoned) return;
    try {
      step();
    } catch (error) {
      pending.isAbandoned = true;
      pending.reject(error);
      this.#port.post({ kind: "abort", id });
      this.#settle();
    }
  }

  #receive(reply: Reply): void {
    const pending = this.#pending.get(reply.id);
    if (reply.kind === "warning") {
      this.#warn(reply.id, new HloomError(reply.code, reply.message));
      return;
    }
    if (!pending) return;
    if (reply.kind === "progress") {
      this.#abandon(reply.id, () => pending.onProgress?.(reply.progress));
      return;
    }
    const { created, consumed, compiled } = reply.effects;
    for (const handle of created) {
      if (pending.isAbandoned) this.#port.post({ kind: "dispose", handle });
      else this.#handles.add(handle);
    }
    if (pending.onWarning && this.holds(created[0]))
      this.#functions.set(reply.id, { handle: created[0], onWarning: pending.onWarning });
    for (const handle of consumed) this.#handles.delete(handle);
    if (compiled) pending.onCompiled?.(compiled);
    if (reply.kind === "result") pending.resolve(reply.result);
    else pending.reject(new HloomError(reply.code, reply.message));
    this.#pending.delete(reply.id);
    this.#settle();
  }

  /** A listener that throws fails the compile or, once that is over, the runs that its function has under way. */
  #warn(compileId: number, warning: HloomError): void {
    const fn = this.#functions.get(compileId);
    const { onWarning = printWarning } = this.#pending.get(compileId) ?? fn ?? {};
    try {
      onWarning(warning);
    } catch (error) {
      for (const [id, pending] of this.#pending) {
        if (id !== compileId && !(fn && pending.fn === fn.handle)) continue;
        this.#abandon(id, () => {
          throw error;
        });
      }
    }
  }

  #settle(): void {
    for (const { isAbandoned } of this.#pending.values()) if (!isAbandoned) return;
    this.#port.hold(false);
    if (this.#handles.size === 0) this.#end("all that it held was disposed of");
  }

  #end(reason: string): void {
    if (this.#failure) return;
    const advice = this.#handles.size > 0 ? " Compile the program again." : "";
    this.#failure = new HloomError("UNAVAILABLE", `The worker has ended: ${reason}.${advice}`);
    this.#port.stop();
    for (const { reject } of this.#pending.values()) reject(this.#failure);
    this.#pending.clear();
    this.#handles.clear();
  }
}
