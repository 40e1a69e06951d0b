import assert from "node:assert/strict";
import { jobs } from "./jobs.js";

let workers = 0;
process.on("worker", () => workers++);

assert.deepEqual(await jobs.product(), { wrong: 0, threads: 2 });
assert.equal(workers, 1);
assert.deepEqual(await jobs.productInWorker(), { wrong: 0, threads: 2 });
assert.deepEqual(await jobs.stableHlo(), [9, 16]);
assert.deepEqual(await jobs.saved(), [9, 16]);
