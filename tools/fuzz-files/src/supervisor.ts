import { Worker } from "node:worker_threads";
import type { Case } from "./cases.js";
import type { Outcome } from "./outcome.js";

/** What one file may take. */
export interface Budget {
  /** Of the processor and not of the clock, so that a busy machine finds no false hang. */
  readonly seconds: number;
  readonly megabytes: number;
}

const POLL_MS = 50;
/** A promise that never settles uses no processor time. */
const CLOCK_ALLOWANCE = 30;
const NOT_STARTED = -1;

const cpuSeconds = (): number => process.cpuUsage().user / 1e6;
const megabytes = (): number => process.memoryUsage.rss() / 2 ** 20;

type Fault = Extract<Outcome, { detail: string }>;

/** Has files read in a worker, and ends it when one takes too much time or memory. */
export class Supervisor {
  private readonly script: URL;
  private readonly budget: Budget;
  private readonly progress = new Int32Array(new SharedArrayBuffer(4));
  private worker: Worker | undefined;

  constructor(script: URL, budget: Budget) {
    this.script = script;
    this.budget = budget;
  }

  async run(batch: readonly Case[]): Promise<Outcome[]> {
    if (batch.length === 0) return [];
    const result = await this.watch(batch);
    if (Array.isArray(result)) return result;
    await this.close();
    const culprit = Atomics.load(this.progress, 0);
    if (culprit === NOT_STARTED) throw new Error(`The worker did not start: ${result.detail}`);
    return (await this.run(batch.toSpliced(culprit, 1))).toSpliced(culprit, 0, result);
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
    this.worker = undefined;
  }

  private watch(batch: readonly Case[]): Promise<Outcome[] | Fault> {
    const { budget, progress } = this;
    Atomics.store(progress, 0, NOT_STARTED);
    // The engine's own limit is only a backstop, for what grows faster than it is watched.
    const resourceLimits = { maxOldGenerationSizeMb: 4 * budget.megabytes, stackSizeMb: 1 };
    // Without the caller's flags, which under a test runner lead imports to the TypeScript source.
    this.worker ??= new Worker(this.script, { workerData: progress, resourceLimits, execArgv: [] });
    const { worker } = this;
    const mark = () => ({ at: Atomics.load(progress, 0), cpu: cpuSeconds(), clock: Date.now(), memory: megabytes() });
    return new Promise((resolve) => {
      let start = mark();
      const timer = setInterval(() => {
        const now = mark();
        const seconds = Math.max(now.cpu - start.cpu, (now.clock - start.clock) / 1000 / CLOCK_ALLOWANCE);
        if (now.at !== start.at || now.at === NOT_STARTED) start = now;
        else if (now.memory - start.memory > budget.megabytes) {
          finish({ kind: "memory", detail: `It took more than ${budget.megabytes} MB` });
        } else if (seconds > budget.seconds) finish({ kind: "hang", detail: `It took more than ${budget.seconds} s` });
      }, POLL_MS);
      const onError = (error: Error) => finish({ kind: "crash", detail: error.stack ?? error.message });
      const finish = (result: Outcome[] | Fault) => {
        clearInterval(timer);
        worker.off("message", finish).off("error", onError);
        resolve(result);
      };
      worker.on("message", finish).on("error", onError).postMessage(batch);
    });
  }
}
