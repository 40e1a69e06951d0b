// The entry `@hloom/backend-cpu/start-worker`. Whether a worker's script can be had depends on the bundler, the origin
// and the Content Security Policy, and nothing tells but trying.
import { freeAddressSpace } from "#address-space";

/** For a worker with much code. Node ends the whole process if it cannot reserve what one needs. */
const MIN_ADDRESS_SPACE = 512 * 2 ** 20;

export interface WorkerPort {
  post(mail: unknown, transfer?: ArrayBuffer[]): void;
  /** Whether the worker keeps the process alive. */
  hold(held: boolean): void;
  stop(): void;
}

/** One way to start a worker. Its script's first message, which is dropped, says that it runs. */
export type WorkerSource = (
  onMessage: (message: unknown) => void,
  onFailure: (reason: string) => void,
) => WorkerPort | Promise<WorkerPort>;

export interface WorkerListeners<Reply> {
  onReply(reply: Reply): void;
  /** The worker ran, and then failed. */
  onFailure(reason: string): void;
  /** No source gave a worker that runs. The reason is the last one's. */
  onNoStart(reason: string): void;
}

function buffersIn(mail: unknown): ArrayBuffer[] {
  const parts = new Set([mail]);
  for (const part of parts) {
    if (ArrayBuffer.isView(part)) parts.add(part.buffer);
    else
      for (const inner of part instanceof Map ? part.values() : Object.values(part ?? {}))
        if (typeof inner === "object") parts.add(inner);
  }
  return [...parts].filter((part) => part instanceof ArrayBuffer);
}

/**
 * Starts a worker from the first of `sources` that works. Mail can be posted at once, and waits until a worker runs.
 * With `copiesMail`, what has to wait is copied as it is posted, and the copy is moved.
 */
export function startWorker<Reply>(
  sources: readonly WorkerSource[],
  listeners: WorkerListeners<Reply>,
  { copiesMail = false } = {},
): WorkerPort {
  let port: WorkerPort | undefined;
  let waitingMail: unknown[] | undefined = [];
  let isHeld = true;
  let isStopped = false;

  /** Settles once the worker runs, or is known not to. */
  const attempt = (source: WorkerSource) =>
    new Promise<void>((resolve, reject) => {
      if (freeAddressSpace() < MIN_ADDRESS_SPACE) throw new Error("ulimit -v leaves too little address space");
      let isRunning = false;
      const onMessage = (message: unknown) => {
        if (isRunning) return listeners.onReply(message as Reply);
        isRunning = true;
        for (const mail of waitingMail ?? []) port?.post(mail, copiesMail ? buffersIn(mail) : []);
        waitingMail = undefined;
        resolve();
      };
      const adopt = (started: WorkerPort) => {
        port = started;
        if (isStopped) started.stop();
        else started.hold(isHeld);
      };
      const started = source(onMessage, (reason) =>
        isRunning ? listeners.onFailure(reason) : reject(new Error(reason)),
      );
      if (started instanceof Promise) started.then(adopt).catch(reject);
      else adopt(started);
    });

  async function tryEach(): Promise<void> {
    let reason = "";
    for (const source of sources) {
      try {
        return await attempt(source);
      } catch (error) {
        reason = (error as Error).message;
      }
      port?.stop();
      port = undefined;
      if (isStopped) return;
    }
    listeners.onNoStart(reason);
  }

  void tryEach();
  return {
    post(mail) {
      if (waitingMail) waitingMail.push(copiesMail ? structuredClone(mail) : mail);
      else port?.post(mail);
    },
    hold(held) {
      isHeld = held;
      port?.hold(held);
    },
    stop() {
      isStopped = true;
      waitingMail = [];
      port?.stop();
    },
  };
}

/** A browser's worker as a source. */
export const pageWorker =
  (create: () => Worker) =>
  (...[onMessage, onFailure]: Parameters<WorkerSource>): WorkerPort => {
    const worker = create();
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = ({ message }) => onFailure(message || "its script did not load");
    return {
      post: (mail, transfer) => worker.postMessage(mail, { transfer }),
      hold() {},
      stop: () => worker.terminate(),
    };
  };

const blobUrls = new Map<string, string>();

/** A browser's worker that runs the module `code`, from a `blob:` URL. */
export const blobWorker = (code: string, name?: string) =>
  pageWorker(() => {
    const url = blobUrls.get(code) ?? URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    blobUrls.set(code, url);
    return new Worker(url, { type: "module", name });
  });

/** A browser's worker that runs the module at `url`. One of another origin cannot be a worker's script, but can be imported. */
export const moduleWorker = (url: string, name: string): WorkerSource =>
  new URL(url).origin === self.origin
    ? pageWorker(() => new Worker(url, { type: "module", name }))
    : blobWorker(`import ${JSON.stringify(url)};`, name);
