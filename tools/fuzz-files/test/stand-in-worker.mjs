// Stands in for the readers. The name of a file says how to go wrong.
import { parentPort, workerData } from "node:worker_threads";

const held = [];

parentPort.on("message", (batch) => {
  for (const [i, { sample }] of batch.entries()) {
    Atomics.store(workerData, 0, i);
    while (sample.name === "spin");
    while (sample.name === "grow") if (held.length < 32) held.push(new Uint8Array(2 ** 23).fill(1));
    if (sample.name === "throw") throw new TypeError("thrown");
  }
  parentPort.postMessage(batch.map(() => ({ kind: "read" })));
});
