import type { BufferPool } from "./buffer-pool.js";
import type { CommandQueue } from "./command-queue.js";
import { BufferUsage } from "./flags.js";

const TIMESTAMP_BYTES = 8;

/** The milliseconds that the commands of `work` take: by the GPU's clock if it has one, else until the host hears of their end. */
export async function timeOnDevice(
  device: GPUDevice,
  queue: CommandQueue,
  pool: BufferPool,
  work: () => void,
): Promise<number> {
  await queue.fence();
  const start = performance.now();
  if (!device.features.has("timestamp-query")) {
    work();
    await queue.fence();
    return performance.now() - start;
  }
  const size = 2 * TIMESTAMP_BYTES;
  const memory = pool.allocate(size);
  const querySet = device.createQuerySet({ type: "timestamp", count: 2 });
  const resolved = device.createBuffer({ size, usage: BufferUsage.QUERY_RESOLVE | BufferUsage.COPY_SRC });
  try {
    // Metal leaves the timestamps of an empty pass unwritten, so they go on the passes of the work itself.
    queue.timestamps = { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 };
    work();
    queue.use(memory, true);
    queue.encode((encoder) => {
      encoder.resolveQuerySet(querySet, 0, 2, resolved, 0);
      encoder.copyBufferToBuffer(resolved, 0, memory.block.buffer, 0, size);
    });
    const reading = queue.read(memory, 0, size);
    queue.flush();
    queue.timestamps = undefined;
    const [began, ended] = new BigUint64Array((await reading).buffer);
    return Math.max(0, Number(ended - began) / 1e6);
  } finally {
    queue.timestamps = undefined;
    pool.deallocate(memory);
    querySet.destroy();
    resolved.destroy();
  }
}
