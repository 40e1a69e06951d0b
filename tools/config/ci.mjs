// Runs every check, also after one has failed, and ends with the totals. Each test, corpus program, code sample and
// check of an install counts as one, and so does each of the other steps.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { prepareAdapter } from "./gpu.mjs";

const JUDGE = "../shared/tools/judge.mjs";
/** Every N-th case, so that the samples take under three minutes together. */
const SAMPLES = [
  ["jax", "--backend", "cpu", "--every", "2"],
  ["jax", "--backend", "wasm", "--every", "3"],
  ["jax", "--backend", "interpreter", "--every", "5"],
  ["stablehlo", "--backend", "cpu", "--every", "7"],
  ["stablehlo", "--backend", "wasm", "--every", "13"],
  ["stablehlo", "--backend", "interpreter", "--every", "11"],
  ["tf", "--backend", "cpu", "--every", "2"],
  ["tf", "--backend", "interpreter", "--every", "5"],
  ["tf-2", "--backend", "cpu", "--every", "3"],
  ["public", "--backend", "cpu", "--match", "mtcnn|train|counter"],
  ["tfjs", "--backend", "cpu"],
  ["reports", "--backend", "cpu"],
  ["reports", "--backend", "wasm", "--every", "2"],
  ["reports", "--backend", "interpreter", "--every", "2"],
  ["libraries", "--backend", "cpu", "--match", "(tsit5|error-if|debug-print|tpu-linalg|dtype-.*)/program\\.mlir$"],
  // The interpreter would take minutes over each of these.
  ["bench", "--backend", "cpu", "--every", "3", "--match", "\\.hlo$"],
  ["bench", "--backend", "wasm", "--every", "4", "--match", "\\.hlo$"],
  ["jax", "--backend", "webgpu", "--every", "9", "--match", "\\.hlo$"],
  ["stablehlo", "--backend", "webgpu", "--every", "23"],
  ["tf", "--backend", "webgpu", "--every", "9"],
  ["reports", "--backend", "webgpu", "--every", "2"],
];

const totals = { passed: 0, failed: 0 };
const failedSteps = [];

/** `count` reads the numbers of a step that has many cases from its output. */
async function step(command, args, count) {
  const title = [command, ...args].join(" ");
  const start = performance.now();
  const child = spawn(command, args, {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, CI: "1", HLOOM_WEBGPU_LIMITS: "default" },
  });
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, "close")]).catch((error) => [
    error.message,
    [],
  ]);
  console.log(`\n== ${title}\n${stdout}(${Math.round((performance.now() - start) / 1000)} s)`);
  const { passed = 0, failed = 0 } = count ? (count(stdout) ?? {}) : { passed: status === 0 ? 1 : 0 };
  // A step that crashes, or runs nothing, has failed even if no case has.
  const failures = Math.max(failed, status === 0 && passed > 0 ? 0 : 1);
  totals.passed += passed;
  totals.failed += failures;
  if (failures > 0) failedSteps.push(title);
}

/** Each of these keeps about one core busy. */
async function sideBySide(jobs) {
  const waiting = jobs.values();
  const work = async () => {
    for (const job of waiting) await job();
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

function countTests(path) {
  if (!existsSync(path)) return undefined;
  const files = JSON.parse(readFileSync(path, "utf8")).testResults;
  const tests = files.flatMap(({ assertionResults }) => assertionResults);
  const others = tests.filter(({ status }) => status !== "passed");
  for (const { status, fullName } of others) console.log(`${status}, which fails the run: ${fullName}`);
  const unloaded = files.filter(({ assertionResults }) => assertionResults.length === 0);
  return { passed: tests.length - others.length, failed: others.length + unloaded.length };
}

/** Reads a step's own totals. The judge skips only what webgpu refuses by design: f64 and c128. */
function countCases(output) {
  const [, passed, failed] = /^(\d+) passed, (\d+) failed(?:, \d+ skipped)?$/m.exec(output) ?? [];
  return passed === undefined ? undefined : { passed: Number(passed), failed: Number(failed) };
}

const scratch = mkdtempSync(join(tmpdir(), "hloom-ci-"));
try {
  for (const [i, script] of [["test"], ["run", "test:slow"]].entries()) {
    const report = join(scratch, `tests-${i}.json`);
    const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
    await step("npm", [...script, "--", ...reporters], () => countTests(report));
  }
  await sideBySide([
    async () => {
      await step("npm", ["run", "build"]);
      await step("node", ["tools/pack/src/main.mjs", "tarballs"], countCases);
    },
    () => step("node", ["tools/pack/src/main.mjs", "git"], countCases),
    () => step("node_modules/.bin/tsc", ["-p", "tsconfig.json"]),
    () => step("node_modules/.bin/biome", ["check", "--error-on-warnings", "."]),
    () => step("node", ["tools/config/check-imports.mjs"]),
  ]);
  // These read the build, which the steps above write.
  prepareAdapter();
  const samples = existsSync(JUDGE) ? SAMPLES : [];
  await sideBySide([
    () => step("node", ["python/test/check.mjs"], countCases),
    () => step("node", ["tools/samples/src/main.mjs"], countCases),
    () => step("node", ["tools/config/check-exports.mjs"]),
    ...samples.map((sample) => () => step("node", [JUDGE, ...sample], countCases)),
  ]);
  if (samples.length === 0) console.log("\nThere is no corpus in ../shared, so none of it is run.");
} catch (error) {
  console.log(error);
  totals.failed++;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
for (const title of failedSteps) console.log(`FAILED: ${title}`);
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
