// Runs the code samples of the READMEs and the manual against the built packages. Usage: main.mjs [page.md ...]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, resolve } from "node:path";
import { prepareAdapter } from "../../config/gpu.mjs";
import { ROOT } from "../../config/manifests.mjs";
import { findSamples } from "./markdown.mjs";
import { runSample } from "./run.mjs";

const within = (folder) => readdirSync(join(ROOT, folder)).map((name) => join(ROOT, folder, name));

function allPages() {
  const readmes = [ROOT, ...["packages", "apps", "tools"].flatMap(within)].map((folder) => join(folder, "README.md"));
  return [...readmes.filter(existsSync), ...within("docs").filter((path) => path.endsWith(".md"))];
}

const pages = process.argv.length > 2 ? process.argv.slice(2).map((path) => resolve(path)) : allPages();
const queue = pages.flatMap((path) =>
  findSamples(readFileSync(path, "utf8")).map((sample) => ({ ...sample, page: relative(ROOT, path) })),
);
const totals = { passed: 0, failed: 0 };

async function work() {
  for (let sample = queue.shift(); sample; sample = queue.shift()) {
    const { page, line, code } = sample;
    const isFragment = !page.endsWith("README.md") && !/^\s*import /m.test(code);
    const reason = sample.reason ?? (isFragment ? "a fragment" : undefined);
    if (reason) {
      console.log(`not run ${page}:${line}: ${reason}`);
      continue;
    }
    try {
      await runSample(code);
      totals.passed++;
    } catch (error) {
      console.log(`FAILED  ${page}:${line}\n${error.message}`);
      totals.failed++;
    }
  }
}

prepareAdapter();
await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
