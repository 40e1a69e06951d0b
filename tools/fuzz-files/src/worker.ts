import { parentPort, workerData } from "node:worker_threads";
import type { Case } from "./cases.js";
import { FORMATS } from "./formats/index.js";
import { type Outcome, outcomeOf } from "./outcome.js";

/** The position in its batch of the file that is being read. */
const progress: Int32Array = workerData;

async function attempt({ format, sample, isThorough }: Case): Promise<Outcome> {
  try {
    await FORMATS[format].read(sample, isThorough);
    return { kind: "read" };
  } catch (error) {
    return outcomeOf(error);
  }
}

parentPort?.on("message", async (batch: readonly Case[]) => {
  const outcomes: Outcome[] = [];
  for (const [i, one] of batch.entries()) {
    Atomics.store(progress, 0, i);
    outcomes.push(await attempt(one));
  }
  parentPort?.postMessage(outcomes);
});
