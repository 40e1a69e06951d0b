// Checks the Python package, the manual's Python samples, and what hloom writes for jaxlib. It needs the built packages.
// Usage: check.mjs [part of a check's name]. HLOOM_PYTHON names a Python with PACKAGES; or else micromamba installs them.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { ROOT } from "../../tools/config/manifests.mjs";
import { holds } from "../../tools/samples/src/claims.mjs";
import { findBlocks } from "../../tools/samples/src/markdown.mjs";
import { runSampleIn, withSampleFolder } from "../../tools/samples/src/run.mjs";
import { exportChecks } from "./export-checks.mjs";
import { pjrtChecks } from "./pjrt-checks.mjs";

const PACKAGES = [
  "python=3.12",
  "jax=0.9",
  "flax",
  "equinox",
  "optax",
  "python-flatbuffers",
  "mypy",
  "ruff",
  "pip",
  "setuptools",
];
const TIMEOUT_MS = 600_000;

const scratch = mkdtempSync(join(tmpdir(), "hloom-python-"));
const installed = join(scratch, "installed");

async function run(command, args, cwd = ROOT) {
  const path = [installed, process.env.PYTHONPATH].filter(Boolean).join(":");
  const env = { ...process.env, PYTHONPATH: path, PYTHONDONTWRITEBYTECODE: "1", JAX_PLATFORMS: "cpu" };
  const running = promisify(execFile)(command, args, { cwd, env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 26 });
  return (await running.catch((error) => Promise.reject(new Error(`${error.message}${error.stdout ?? ""}`)))).stdout;
}

async function findPython() {
  if (process.env.HLOOM_PYTHON) return process.env.HLOOM_PYTHON;
  const prefix = join(ROOT, "node_modules/.cache/hloom-python");
  if (!existsSync(join(prefix, "bin/ruff")))
    await run("micromamba", ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", ...PACKAGES]);
  return join(prefix, "bin/python");
}

/** Runs a page's Python in order, in one folder with the JavaScript that writes its files or needs them. */
const runPage = (blocks, python) =>
  withSampleFolder(async (folder) => {
    let script = "";
    const flush = async () => {
      if (!script) return;
      writeFileSync(join(folder, "sample.py"), script);
      const lines = (await python(["sample.py"], folder)).split("\n");
      for (const [, claim] of script.matchAll(/^print\(.*\) {2}# (.*)$/gm))
        assert(
          lines.some((line) => holds(claim, [line])),
          `A comment claims: ${claim}\nThe page gives: ${lines}`,
        );
      script = "";
    };
    for (const { code, isPython, reason } of blocks) {
      if (isPython) script += reason ? "" : code;
      else if (reason ? reason.includes("Python above") : code.includes("writeFileSync")) {
        await flush();
        await runSampleIn(folder, code);
      }
    }
    await flush();
  });

function pageChecks(python) {
  const pages = ["README.md", "python/README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];
  return pages
    .filter((page) => page.endsWith(".md"))
    .map((page) => [page, findBlocks(readFileSync(join(ROOT, page), "utf8"))])
    .filter(([, blocks]) => blocks.some(({ isPython, reason }) => isPython && !reason))
    .map(([page, blocks]) => [`the samples of ${page}`, () => runPage(blocks, python)]);
}

/** From a copy, since setuptools builds in the folder that it is given. */
async function install(python) {
  const source = join(scratch, "source");
  mkdirSync(source);
  for (const name of ["pyproject.toml", "LICENSE", "python"])
    cpSync(join(ROOT, name), join(source, name), { recursive: true });
  await python([
    "-m",
    "pip",
    "install",
    "--no-index",
    "--no-deps",
    "--no-build-isolation",
    "--target",
    installed,
    source,
  ]);
  assert(existsSync(join(installed, "hloom/py.typed")));
}

const totals = { passed: 0, failed: 0 };
try {
  const interpreter = await findPython();
  const python = (args, cwd) => run(interpreter, args, cwd);
  const ruff = (...args) => run(join(dirname(interpreter), "ruff"), [...args, "--no-cache", "python"]);
  await install(python);
  const checks = [
    ["lint", () => Promise.all([ruff("check"), ruff("format", "--check")])],
    ["types", () => python(["-m", "mypy", "--cache-dir", join(scratch, "mypy"), "python/hloom"])],
    ...exportChecks(python, join(scratch, "exports")),
    ...pageChecks(python),
    ...pjrtChecks(python, scratch),
  ];
  for (const [name, check] of checks.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
    try {
      await check();
      totals.passed++;
    } catch (error) {
      console.log(`FAILED  ${name}\n${error.message}`);
      totals.failed++;
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
