import { withContext } from "@hloom/status";
import { type GpuMemory, padded } from "./buffer-pool.js";
import { type FaultMonitor, firstFault, type Outcome } from "./fault-monitor.js";
import { MAX_WORK } from "./kernel-abi.js";
import { MAX_SHARED_BYTES, ReadBack, StagingBuffers } from "./read-back.js";

/** What a device has done since it was made. */
export interface GpuCounters {
  dispatches: number;
  submissions: number;
  /** Round trips that brought bytes to the host. */
  readBacks: number;
  /** Those that were made; reuse is not counted. */
  bindGroups: number;
}

export interface Dispatch {
  readonly pipeline: GPUComputePipeline;
  readonly bound: readonly { readonly memory: GpuMemory; readonly writes: boolean }[];
  readonly grid: readonly [x: number, y: number];
  /** Where the GPU finds the grid instead. */
  readonly indirect?: readonly [buffer: GPUBuffer, offset: number];
  /** Roughly, the statements that it runs. */
  readonly work: number;
  /** Called as the work is submitted, so that its errors are caught with the rest. */
  bindGroup(): GPUBindGroup;
}

type Command = Dispatch | ((encoder: GPUCommandEncoder) => void);

/** The work of one submission. */
class Batch {
  readonly commands: Command[] = [];
  /** Of the work that made what this batch uses. */
  readonly dependencies = new Set<Outcome | undefined>();
  readonly written = new Set<GpuMemory>();
  readonly readBacks: ReadBack[] = [];
  readonly garbage: GPUBuffer[] = [];
  work = 0;
}

/** A loop waits after this much. Longer pieces save waits, but a run that is stopped has more left to finish. */
const PIECE_COMMANDS = 512;
const PIECE_WORK = 4 * MAX_WORK;

/**
 * Gathers commands until the caller's turn ends, and submits them together. A failure marks all the memory that the
 * submission wrote, and all that is later made from that, so that it is reported however late the bytes are asked for.
 */
export class CommandQueue {
  readonly counters: GpuCounters = { dispatches: 0, submissions: 0, readBacks: 0, bindGroups: 0 };
  readonly staging: StagingBuffers;
  /** While this is set, passes write it. Only the first writes its beginning. */
  timestamps: GPUComputePassTimestampWrites | undefined;
  #batch: Batch | undefined;
  /** Since the host last asked to hear of the GPU's progress. It may span submissions. */
  #unheardWork = 0;
  #lastPiece: Promise<void> | undefined;

  constructor(
    private readonly device: GPUDevice,
    private readonly monitor: FaultMonitor,
  ) {
    this.staging = new StagingBuffers(device, monitor);
  }

  /** Says that the next command reads or writes `memory`. */
  use(memory: GpuMemory, writes: boolean): void {
    const batch = this.#open();
    if (memory.outcome) batch.dependencies.add(memory.outcome);
    if (writes) batch.written.add(memory);
  }

  dispatch(dispatch: Dispatch): void {
    if (this.#batch && this.#batch.work > 0 && this.#batch.work + dispatch.work > MAX_WORK) this.flush();
    for (const { memory, writes } of dispatch.bound) this.use(memory, writes);
    const batch = this.#open();
    batch.work += dispatch.work;
    this.#unheardWork += dispatch.work;
    batch.commands.push(dispatch);
    this.counters.dispatches++;
  }

  encode(command: (encoder: GPUCommandEncoder) => void): void {
    this.#open().commands.push(command);
  }

  copy(to: GpuMemory, toOffset: number, from: GpuMemory, fromOffset: number, size: number): void {
    this.use(from, false);
    this.use(to, true);
    this.encode((encoder) =>
      encoder.copyBufferToBuffer(from.block.buffer, fromOffset, to.block.buffer, toOffset, padded(size)),
    );
  }

  write(memory: GpuMemory, offset: number, bytes: Uint8Array): void {
    // A write goes ahead of all that is not yet submitted.
    this.flush();
    // Dawn crashes on a view of shared memory.
    const source = (bytes.buffer instanceof ArrayBuffer ? bytes : new Uint8Array(bytes)) as Uint8Array<ArrayBuffer>;
    const whole = source.length - (source.length % 4);
    const [, outcome] = this.monitor.watch("uploading an array", () => {
      const { queue } = this.device;
      if (whole > 0) queue.writeBuffer(memory.block.buffer, offset, source.buffer, source.byteOffset, whole);
      if (whole === source.length) return;
      const tail = new Uint8Array(4);
      tail.set(source.subarray(whole));
      queue.writeBuffer(memory.block.buffer, offset + whole, tail);
    });
    mark([memory], firstFault([memory.outcome, outcome]));
  }

  read(memory: GpuMemory, offset: number, size: number): Promise<Uint8Array> {
    this.use(memory, false);
    const room = padded(size);
    const readBack = this.#readBackFor(room);
    const start = readBack.size;
    if (room > 0) {
      this.encode((encoder) => encoder.copyBufferToBuffer(memory.block.buffer, offset, readBack.buffer, start, room));
    }
    return readBack.add(size, room);
  }

  /** Resolves when all the work so far has ended. A mapping tells that, and unlike `onSubmittedWorkDone` fails on a loss. */
  fence(): Promise<void> {
    return this.#readBackFor(0).done;
  }

  /** Once a piece has gathered, submits it and waits for the one before, so that the GPU has work but no backlog. */
  pace(): Promise<void> | undefined {
    const batch = this.#batch;
    if (!batch || (batch.commands.length < PIECE_COMMANDS && this.#unheardWork < PIECE_WORK)) return undefined;
    const previous = this.#lastPiece;
    // That piece may be another run's. Its failure is reported through the memory that it wrote.
    this.#lastPiece = this.fence().catch(() => {});
    this.flush();
    return previous?.then(() => this.monitor.throwIfLost());
  }

  /** Destroys a buffer once the commands that may name it are submitted. */
  destroy(buffer: GPUBuffer): void {
    if (this.#batch) this.#batch.garbage.push(buffer);
    else buffer.destroy();
  }

  flush(): void {
    const batch = this.#batch;
    if (!batch) return;
    this.#batch = undefined;
    try {
      const [, own] = this.monitor.watch("running a program", () => this.#submit(batch));
      const outcome = firstFault([...batch.dependencies, own]);
      mark(batch.written, outcome);
      for (const readBack of batch.readBacks) readBack.collect(outcome);
    } catch (error) {
      const fault = withContext("Cannot submit work to the GPU", error);
      mark(batch.written, Promise.resolve(fault));
      for (const readBack of batch.readBacks) readBack.fail(fault);
    }
    for (const buffer of batch.garbage) buffer.destroy();
  }

  #open(): Batch {
    if (this.#batch) return this.#batch;
    this.#batch = new Batch();
    queueMicrotask(() => this.flush());
    return this.#batch;
  }

  #readBackFor(room: number): ReadBack {
    this.#unheardWork = 0;
    const { readBacks } = this.#open();
    const last = readBacks.at(-1);
    if (last && (room === 0 || last.size + room <= MAX_SHARED_BYTES)) return last;
    return readBacks[readBacks.push(new ReadBack(this.staging)) - 1];
  }

  #beginPass(encoder: GPUCommandEncoder): GPUComputePassEncoder {
    const { timestamps } = this;
    if (!timestamps) return encoder.beginComputePass();
    this.timestamps = { querySet: timestamps.querySet, endOfPassWriteIndex: timestamps.endOfPassWriteIndex };
    return encoder.beginComputePass({ timestampWrites: timestamps });
  }

  #submit({ commands, readBacks }: Batch): void {
    const encoder = this.device.createCommandEncoder();
    let pass: GPUComputePassEncoder | undefined;
    for (const command of commands) {
      if (typeof command === "function") {
        pass?.end();
        pass = undefined;
        command(encoder);
        continue;
      }
      pass ??= this.#beginPass(encoder);
      pass.setPipeline(command.pipeline);
      pass.setBindGroup(0, command.bindGroup());
      if (command.indirect) pass.dispatchWorkgroupsIndirect(...command.indirect);
      else pass.dispatchWorkgroups(command.grid[0], command.grid[1]);
    }
    pass?.end();
    for (const { buffer, size } of readBacks) {
      if (size > 0) this.counters.readBacks++;
      // A mapping waits only for the submissions that use its buffer.
      else encoder.clearBuffer(buffer);
    }
    this.device.queue.submit([encoder.finish()]);
    this.counters.submissions++;
  }
}

function mark(memories: Iterable<GpuMemory>, outcome: Outcome): void {
  for (const memory of memories) memory.outcome = outcome;
  void outcome.then((fault) => {
    for (const memory of memories) if (!fault && memory.outcome === outcome) memory.outcome = undefined;
  });
}
