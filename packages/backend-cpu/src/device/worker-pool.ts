import { HloomError, internalError } from "@hloom/status";
import { freeAddressSpace } from "#address-space";
import { platform } from "#threads";
import { type Job, JobBoard, type TaskRunner } from "./job-board.js";
import type { Mail, Reply, WorkerHandle } from "./worker-protocol.js";

/** A worker's stack, heaps and code. Node ends the whole process if it cannot reserve them. */
const WORKER_ADDRESS_SPACE = 256 * 2 ** 20;

export interface WorkerSetup {
  /** In Node: the workers' whole script, which calls `serveParent`. By default they run Wasm. */
  readonly script?: string;
  /** What each is sent as it starts, such as the memory. */
  readonly context: unknown;
}

/** A program's kernels, ready on the caller's thread. */
export interface LoadedKernels {
  readonly run: TaskRunner;
  /** What a worker is sent, to make its own `run` from. */
  readonly module: unknown;
  dispose?(): void;
}

interface PoolWorker {
  readonly handle: WorkerHandle;
  /** Who waits for each reply still to come. */
  readonly waiting: ((reply: Reply) => void)[];
}

/** `threads - 1` workers on one memory. They sleep when idle, and keep the process alive only while mail is unanswered. */
export class WorkerPool {
  readonly #libraries = new Map<number, TaskRunner>();
  readonly #board: JobBoard;
  readonly #workers: PoolWorker[] = [];
  #nextLibrary = 0;
  #failure: string | undefined;
  #obstacle: string | undefined;
  #stopped = Promise.resolve();

  constructor(
    readonly threads: number,
    { script, context }: WorkerSetup,
  ) {
    this.#board = new JobBoard(new SharedArrayBuffer(JobBoard.bytesFor(threads)), threads, this.#libraries);
    if (freeAddressSpace() < (threads - 1) * WORKER_ADDRESS_SPACE)
      this.#giveUp(`ulimit -v leaves too little address space for ${threads}. Raise it, or ask for fewer threads`);
    try {
      while (!this.hasFailed && this.#workers.length < threads - 1) this.#workers.push(this.#spawn(script));
    } catch (error) {
      this.#giveUp((error as Error).message);
    }
    void this.#send((thread) => ({ kind: "start", thread, threads, board: this.#board.buffer, context }));
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  /** Why the workers could not start at all, so that a new pool would do no better. */
  get obstacle(): string | undefined {
    return this.#obstacle;
  }

  /** After a failure, resolves once no worker runs any more. */
  get stopped(): Promise<void> {
    return this.#stopped;
  }

  /** Gives every thread the module, and returns the number by which jobs name it. */
  async load({ module, run }: LoadedKernels): Promise<number> {
    const library = this.#nextLibrary++;
    const failure = await this.#send(() => ({ kind: "load", library, module }));
    if (failure)
      throw new HloomError(
        "UNAVAILABLE",
        `A worker thread could not load the program: ${failure}. With threads: 1 none is needed.`,
      );
    this.#libraries.set(library, run);
    return library;
  }

  unload(library: number): void {
    this.#libraries.delete(library);
    void this.#send(() => ({ kind: "unload", library }));
  }

  run(job: Job): void {
    const outcome = this.#board.run(job, platform.canBlock, this.#hasDeadWorker);
    if (outcome === "done") return;
    if (outcome === "trapped") throw internalError(`Kernel ${job.kernel} trapped`);
    this.settle();
    this.#fail("it died in a task");
    throw new HloomError(
      "UNAVAILABLE",
      `A worker thread died while it ran kernel ${job.kernel}, so this run has no results. Run the program again.`,
    );
  }

  /** After a job that did not come to its end: returns once no live worker is still in it. */
  settle(): void {
    this.#board.withdraw((thread) => this.#workers[thread - 1].handle.isDead(Number.POSITIVE_INFINITY));
  }

  readonly #hasDeadWorker = (overdueMs: number): boolean =>
    this.#workers.some(({ handle }) => handle.isDead(overdueMs));

  /** One worker's failure ends them all, so that none is left over when a new pool takes their place. */
  #fail(reason: string): void {
    if (this.hasFailed) return;
    this.#failure = reason;
    this.#stopped = Promise.all(this.#workers.map(({ handle }) => handle.stop())).then(() => {});
    for (const { waiting } of this.#workers) for (const resolve of waiting.splice(0)) resolve(reason);
  }

  #giveUp(reason: string): void {
    if (!this.hasFailed) this.#obstacle = reason;
    this.#fail(reason);
  }

  #spawn(script: string | undefined): PoolWorker {
    const waiting: PoolWorker["waiting"] = [];
    const handle = platform.spawn(
      {
        onReply: (reply) => {
          waiting.shift()?.(reply);
          if (!this.hasFailed) handle.hold(waiting.length > 0);
        },
        onFailure: (reason) => this.#fail(reason || "it failed"),
        onNoStart: (reason) => this.#giveUp(reason),
      },
      script,
    );
    return { handle, waiting };
  }

  /** Resolves to the first failure, if there is one. */
  async #send(mailFor: (thread: number) => Mail): Promise<string | undefined> {
    if (this.#failure) return this.#failure;
    this.#board.announceMail();
    const replies = this.#workers.map(({ handle, waiting }, i) => {
      handle.hold(true);
      handle.post(mailFor(i + 1));
      return new Promise<Reply>((resolve) => waiting.push(resolve));
    });
    return (await Promise.all(replies)).find((reply) => reply !== null);
  }
}
