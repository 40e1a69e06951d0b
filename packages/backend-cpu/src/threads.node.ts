import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import wasmScript from "#worker-script";
import { MAX_OVERDUE_MS, type ThreadPlatform } from "./device/worker-protocol.js";

/** Bun and Deno have most of Node's modules, but not all that is in them. */
const isNode = !("bun" in process.versions || "deno" in process.versions);
/** A worker has little JavaScript to compile, and by default reserves 512 MiB of address space for it. */
const CODE_RANGE_MIB = 16;

export const platform: ThreadPlatform = {
  availableThreads: availableParallelism,
  canShareMemory: true,
  canBlock: true,
  noMemoryAdvice:
    "Node reserves 10 GiB of address space for each Wasm memory: raise ulimit -v, or start Node with --disable-wasm-trap-handler",
  spawn({ onReply, onFailure, onNoStart }, script = wasmScript) {
    // The parent's flags, such as --input-type, need not suit the worker.
    const worker = new Worker(script, {
      eval: true,
      execArgv: [],
      ...(isNode && { resourceLimits: { codeRangeSizeMb: CODE_RANGE_MIB } }),
    });
    worker.on("message", onReply);
    worker.on("error", ({ code, message }: NodeJS.ErrnoException) =>
      (code === "ERR_WORKER_INIT_FAILED" ? onNoStart : onFailure)(message),
    );
    worker.on("exit", (code) => onFailure(`it ended with code ${code}`));
    let isOnline = false;
    worker.on("online", () => {
      isOnline = true;
    });
    return {
      post: (mail) => worker.postMessage(mail),
      hold: (held) => (held ? worker.ref() : worker.unref()),
      isDead(overdueMs) {
        if (!isNode) return overdueMs > MAX_OVERDUE_MS;
        // The one sign of a thread's end that needs no turn of the event loop: its loop's times read as -1 or all as 0.
        const { idle, active } = worker.performance.eventLoopUtilization();
        return isOnline && (idle < 0 || active === 0);
      },
      stop: async () => void (await worker.terminate()),
    };
  },
};
