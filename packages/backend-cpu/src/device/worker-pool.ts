import { HloomError, internalError } from "@hloom/status";
import { platform } from "#threads";
import { type Job, JobBoard } from "./job-board.js";
import type { KernelFunction } from "./kernel-abi.js";
import type { Mail, Reply, WorkerHandle } from "./worker-protocol.js";

interface PoolWorker {
  readonly handle: WorkerHandle;
  /** Who waits for each reply still to come. */
  readonly waiting: ((reply: Reply) => void)[];
}

/** `threads - 1` workers on one memory. They sleep when idle, and keep the process alive only while mail is unanswered. */
export class WorkerPool {
  readonly #libraries = new Map<number, readonly KernelFunction[]>();
  readonly #board: JobBoard;
  readonly #workers: PoolWorker[];
  #nextLibrary = 0;
  #failure: string | undefined;

  constructor(
    readonly threads: number,
    memory: WebAssembly.Memory,
  ) {
    this.#board = new JobBoard(new SharedArrayBuffer(JobBoard.bytesFor(threads)), threads, this.#libraries);
    this.#workers = Array.from({ length: threads - 1 }, () => this.#spawn());
    void this.#send((thread) => ({ kind: "start", thread, threads, board: this.#board.buffer, memory }));
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  /** Gives every thread the module, and returns the number by which jobs name it. */
  async load(module: WebAssembly.Module, kernels: readonly KernelFunction[]): Promise<number> {
    const library = this.#nextLibrary++;
    const failure = await this.#send(() => ({ kind: "load", library, module }));
    if (failure)
      throw new HloomError(
        "UNAVAILABLE",
        `A worker thread could not load the program: ${failure}. With threads: 1 none is needed.`,
      );
    this.#libraries.set(library, kernels);
    return library;
  }

  unload(library: number): void {
    this.#libraries.delete(library);
    void this.#send(() => ({ kind: "unload", library }));
  }

  run(job: Job): void {
    if (!this.#board.run(job, platform.canBlock)) throw internalError(`Kernel ${job.kernel} trapped`);
  }

  #spawn(): PoolWorker {
    const waiting: PoolWorker["waiting"] = [];
    const handle = platform.spawn(
      (reply) => {
        waiting.shift()?.(reply);
        handle.hold(waiting.length > 0);
      },
      (error) => {
        this.#failure ??= error.message;
        for (const resolve of waiting.splice(0)) resolve(error.message);
      },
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
