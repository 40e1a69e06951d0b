// Outside a browser: in Bun, in Deno, and in a Node that is given little.
import assert from "node:assert/strict";
import { check } from "./check.mjs";
import { run } from "./shell.mjs";

const GIB_IN_KIB = 2 ** 20;
const RUNTIMES = {
  Bun: ["node_modules/.bin/bun"],
  Deno: ["node_modules/.bin/deno", "run", "--no-prompt"],
};

/** Warnings too. */
const allOutputOf = (cwd, ...command) => run(cwd, "bash", "-c", '"$@" 2>&1', "bash", ...command);

/** Runs node.js of consumers/umbrella, which must come to its end and print nothing else. */
export const expectDone = async (cwd, ...command) => assert.equal(await allOutputOf(cwd, ...command), "done\n");

async function outcomesUnderLimit(app, gibibytes, flags, ...jobs) {
  const script = `ulimit -v ${gibibytes * GIB_IN_KIB}; exec node ${flags} job.js "$@"`;
  return JSON.parse(await run(app, "bash", "-c", script, "bash", ...jobs));
}

export const expectCode = async (app, kind) =>
  assert.equal(await allOutputOf(app, "node", "job.js", "code", "codeInWorker"), `["${kind}","${kind}"]\n`);

export async function checkRuntimes(app) {
  for (const [name, command] of Object.entries(RUNTIMES)) {
    await check(`every entry runs in ${name}, with threads`, () => expectDone(app, ...command, "node.js"));
    await check(`${name} waits for a worker in a long task`, async () =>
      assert.equal(await allOutputOf(app, ...command, "job.js", "longTasks"), "[true]\n"),
    );
  }

  // Only Linux holds a process to this limit.
  if (process.platform !== "linux") return;
  await check("under ulimit -v, native code runs only if it leaves Wasm its room", async () => {
    assert.deepEqual(await outcomesUnderLimit(app, 14, "", "code", "saved"), ["wasm", [9, 16]]);
    assert.deepEqual(await outcomesUnderLimit(app, 24, "", "code", "saved"), ["native", [9, 16]]);
  });
  await check("under ulimit -v, the heap takes what there is, and leaves room for a thread", async () => {
    const outcomes = await outcomesUnderLimit(app, 3, "--disable-wasm-trap-handler", "product", "saved");
    assert.deepEqual(outcomes, [{ wrong: 0, threads: 2 }, [9, 16]]);
  });
  await check("under ulimit -v, threads that have no room are done without", async () => {
    const [{ count, reason, detail }] = await outcomesUnderLimit(app, 3, "--disable-wasm-trap-handler", "manyThreads");
    assert.deepEqual({ count, reason }, { count: 1, reason: "no-workers" });
    assert.match(detail, /ulimit -v/);
  });
  await check("under ulimit -v, a worker that has no room is an error, and not the end of the process", async () => {
    const [, { code, message }] = await outcomesUnderLimit(
      app,
      1.25,
      "--disable-wasm-trap-handler",
      "saved",
      "productInWorker",
    );
    assert.equal(code, "UNAVAILABLE");
    assert.match(message, /ulimit -v/);
  });
  await check("under ulimit -v, where Node gives no Wasm memory at all, the error says what to do", async () => {
    const [{ code, message }] = await outcomesUnderLimit(app, 3, "", "product");
    assert.equal(code, "RESOURCE_EXHAUSTED");
    assert.match(message, /--disable-wasm-trap-handler/);
  });
}
