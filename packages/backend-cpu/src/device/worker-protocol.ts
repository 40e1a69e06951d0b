import type { WorkerListeners } from "../start-worker.js";
import { JobBoard, type TaskRunner } from "./job-board.js";

export type Mail =
  | {
      readonly kind: "start";
      readonly thread: number;
      readonly threads: number;
      readonly board: SharedArrayBuffer;
      readonly context: unknown;
    }
  | { readonly kind: "load"; readonly library: number; readonly module: unknown }
  | { readonly kind: "unload"; readonly library: number };

/** A worker answers each piece of mail in order: with nothing, or with why it failed. */
export type Reply = string | null;

/** Where nothing tells that a worker has died, a task that is this late does. One takes about 10 µs. */
export const MAX_OVERDUE_MS = 10_000;

export interface WorkerHandle {
  post(mail: Mail): void;
  /** Whether the worker keeps the process alive. */
  hold(held: boolean): void;
  /** Asked while the event loop is blocked, of a worker that may hold a task which is `overdueMs` late. */
  isDead(overdueMs: number): boolean;
  /** Resolves once it runs no more. */
  stop(): Promise<void>;
}

/** What differs between Node and a browser. */
export interface ThreadPlatform {
  availableThreads(): number;
  readonly canShareMemory: boolean;
  /** Whether this thread may sleep in `Atomics.wait`. */
  readonly canBlock: boolean;
  /** What to do where there is no Wasm memory to be had. */
  readonly noMemoryAdvice: string;
  /** May throw, which is as good as `onNoStart`. */
  spawn(listeners: WorkerListeners<Reply>, script?: string): WorkerHandle;
}

/** How a worker makes kernels ready, from what it was sent for them and at its start. */
export type Instantiate<Module, Context> = (module: Module, context: Context) => TaskRunner | Promise<TaskRunner>;

/** A worker's message handler. Between messages it serves the board, and so does not return to its event loop. */
export function mailHandler<Module, Context>(
  instantiate: Instantiate<Module, Context>,
  reply: (reply: Reply) => void,
): (mail: Mail) => void {
  const libraries = new Map<number, TaskRunner>();
  let start: Extract<Mail, { kind: "start" }>;
  let board: JobBoard;
  let mailRead = 0;
  let queue = Promise.resolve();

  const read = async (mail: Mail): Promise<Reply> => {
    if (mail.kind === "start") {
      start = mail;
      board = new JobBoard(mail.board, mail.threads, libraries);
    } else if (mail.kind === "load")
      libraries.set(mail.library, await instantiate(mail.module as Module, start.context as Context));
    else libraries.delete(mail.library);
    return null;
  };
  return (mail) => {
    queue = queue.then(async () => {
      reply(await read(mail).catch(String));
      board.serve(start.thread, ++mailRead);
    });
  };
}
