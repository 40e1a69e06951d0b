/**
 * Runs the tasks of a kernel from `first` up to `end`. `args` is the address of a table of buffer addresses, and
 * `scratch` that of the thread's own memory.
 */
export type TaskRunner = (kernel: number, first: number, end: number, args: number, scratch: number) => void;

/** Words of the board. Those that different threads write are a cache line apart. */
const LINE = 16;
const [EPOCH, MAIL, LIBRARY, KERNEL, TASKS] = [0, 1, 2, 3, 4];
/** Addresses take two words each, and are counted so. */
const [ARGS, SCRATCH, SCRATCH_STRIDE] = [3, 4, 5];
const [UNFINISHED, FAILED] = [LINE, LINE + 1];
const [WORKERS_ASLEEP, CALLER_ASLEEP] = [2 * LINE, 2 * LINE + 1];
/** Each thread has a line, with the tasks that are left of its share, and whether it is at work. */
const FIRST_SHARE = 3 * LINE;
const FIRST_IS_BUSY = FIRST_SHARE + 1;

/** Waking a thread takes tens of µs, and the next kernel is usually nearer than that. Longer spins waste busy cores. */
const SPIN_MS = 0.15;
const SPINS_PER_CLOCK_READ = 256;
/** How often a caller that waits looks whether its workers are alive. */
const WATCH_MS = 50;
/** A task is overdue once the caller has waited this many times as long as it worked itself. */
const PATIENCE = 10;

/** After `abandoned`, the board is of no more use. */
export type Outcome = "done" | "trapped" | "abandoned";

export interface Job {
  readonly library: number;
  readonly kernel: number;
  readonly taskCount: number;
  readonly args: number;
  readonly scratch: number;
  readonly scratchStride: number;
}

/**
 * The shared words through which the threads of a pool run one kernel at a time. Each thread starts on its own share
 * of the tasks, which keeps its data in its own cache from kernel to kernel, and then takes from the others.
 * The caller waits for tasks and never for workers, so one that is asleep or descheduled holds nobody up.
 */
export class JobBoard {
  static bytesFor = (threads: number): number => (FIRST_SHARE + threads * LINE) * 4;
  readonly #words: Int32Array;
  readonly #addresses: Float64Array;

  constructor(
    readonly buffer: SharedArrayBuffer,
    readonly threads: number,
    readonly libraries: ReadonlyMap<number, TaskRunner>,
  ) {
    this.#words = new Int32Array(buffer);
    this.#addresses = new Float64Array(buffer);
  }

  /** Runs a job with the caller as thread 0. While it waits for a task, it asks now and then whether to give up. */
  run(job: Job, canBlock: boolean, givesUp: (overdueMs: number) => boolean): Outcome {
    const words = this.#words;
    words[LIBRARY] = job.library;
    words[KERNEL] = job.kernel;
    words[TASKS] = job.taskCount;
    this.#addresses[ARGS] = job.args;
    this.#addresses[SCRATCH] = job.scratch;
    this.#addresses[SCRATCH_STRIDE] = job.scratchStride;
    words[FAILED] = 0;
    words[UNFINISHED] = job.taskCount;
    for (let share = 0; share < this.threads; share++) {
      Atomics.store(words, FIRST_SHARE + share * LINE, this.#shareEnd(share) - this.#shareEnd(share - 1));
    }
    this.#announce();
    const start = performance.now();
    this.#work(0);
    if (Atomics.load(words, UNFINISHED) !== 0 && !this.#awaitTasks(start, canBlock, givesUp)) return "abandoned";
    return words[FAILED] === 0 ? "done" : "trapped";
  }

  #awaitTasks(start: number, canBlock: boolean, givesUp: (overdueMs: number) => boolean): boolean {
    const words = this.#words;
    let lastLook = performance.now();
    let overdueMs = -PATIENCE * (lastLook - start);
    for (let left = Atomics.load(words, UNFINISHED); left !== 0; left = Atomics.load(words, UNFINISHED)) {
      if (performance.now() - lastLook >= WATCH_MS) {
        // Counted in looks, so that the time for which the whole machine slept is not held against a worker.
        overdueMs += WATCH_MS;
        if (givesUp(overdueMs)) return false;
        lastLook = performance.now();
      }
      this.#awaitChange(UNFINISHED, left, canBlock ? CALLER_ASLEEP : undefined, WATCH_MS);
    }
    return true;
  }

  /** Takes back what is left of a job, and waits until each worker has ended its task or is given up. */
  withdraw(givesUp: (thread: number) => boolean): void {
    for (let share = 0; share < this.threads; share++) Atomics.store(this.#words, FIRST_SHARE + share * LINE, 0);
    for (let thread = 1; thread < this.threads; thread++)
      while (Atomics.load(this.#words, FIRST_IS_BUSY + thread * LINE) && !givesUp(thread));
  }

  /** Makes each worker go back to its event loop until it has read one more message. */
  announceMail(): void {
    Atomics.add(this.#words, MAIL, 1);
    this.#announce();
  }

  /** A worker's loop. It returns when there is more mail than `mailRead`. */
  serve(thread: number, mailRead: number): void {
    for (;;) {
      const epoch = Atomics.load(this.#words, EPOCH);
      if (Atomics.load(this.#words, MAIL) !== mailRead) return;
      Atomics.store(this.#words, FIRST_IS_BUSY + thread * LINE, 1);
      this.#work(thread);
      Atomics.store(this.#words, FIRST_IS_BUSY + thread * LINE, 0);
      this.#awaitChange(EPOCH, epoch, WORKERS_ASLEEP);
    }
  }

  #announce(): void {
    Atomics.add(this.#words, EPOCH, 1);
    if (Atomics.load(this.#words, WORKERS_ASLEEP) > 0) Atomics.notify(this.#words, EPOCH);
  }

  #shareEnd(share: number): number {
    return Math.ceil((this.#words[TASKS] * (share + 1)) / this.threads);
  }

  /** The job is read only after a task of it is claimed: until that task is reported done, no other job can start. */
  #work(thread: number): void {
    const words = this.#words;
    const addresses = this.#addresses;
    let finished = 0;
    for (let turn = 0; turn < this.threads; turn++) {
      const share = (thread + turn) % this.threads;
      const counter = FIRST_SHARE + share * LINE;
      for (let left = Atomics.load(words, counter); left > 0; left = Atomics.load(words, counter)) {
        if (Atomics.compareExchange(words, counter, left, left - 1) !== left) continue;
        try {
          const run = this.libraries.get(words[LIBRARY]) as TaskRunner;
          const task = this.#shareEnd(share) - left;
          run(words[KERNEL], task, task + 1, addresses[ARGS], addresses[SCRATCH] + thread * addresses[SCRATCH_STRIDE]);
        } catch {
          words[FAILED] = 1;
        }
        finished++;
      }
    }
    if (finished === 0) return;
    Atomics.sub(words, UNFINISHED, finished);
    if (Atomics.load(words, CALLER_ASLEEP) > 0) Atomics.notify(words, UNFINISHED);
  }

  /** Spins for a moment, then sleeps, counted in `sleepers`. Without that word it may return early. */
  #awaitChange(word: number, seen: number, sleepers: number | undefined, timeoutMs?: number): void {
    const words = this.#words;
    for (const end = performance.now() + SPIN_MS; performance.now() < end; ) {
      for (let spin = 0; spin < SPINS_PER_CLOCK_READ; spin++) if (Atomics.load(words, word) !== seen) return;
    }
    if (sleepers === undefined) return;
    Atomics.add(words, sleepers, 1);
    Atomics.wait(words, word, seen, timeoutMs);
    Atomics.sub(words, sleepers, 1);
  }
}
