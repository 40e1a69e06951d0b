// For Node, Bun and Deno, as it is or bundled. CommonJS has no top-level await.
import assert from "node:assert/strict";
import { jobs } from "./jobs.js";

async function main() {
  let workers = 0;
  process.on("worker", () => workers++);

  assert.deepEqual(await jobs.product(), { wrong: 0, threads: 2 });
  // Deno has no such event.
  if (!process.versions.deno) assert.equal(workers, 1);
  assert.deepEqual(await jobs.productInWorker(), { wrong: 0, threads: 2 });
  assert.deepEqual(await jobs.stableHlo(), [9, 16]);
  assert.deepEqual(await jobs.saved(), [9, 16]);
  console.log("done");
}

main();
