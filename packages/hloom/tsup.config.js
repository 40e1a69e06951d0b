import { mkdirSync, writeFileSync } from "node:fs";
import { bundle, writeAsString } from "../../tools/config/bundle.mjs";
import { packageBuild } from "../../tools/config/tsup.mjs";

async function buildWholeScripts() {
  const [page, node, thread, standalone, runtime] = await Promise.all([
    // Vite 7 refuses, by default, a worker's script that has `import()`. So a page's is one file, with all of hloom.
    bundle("src/worker-main.browser.ts", "browser"),
    bundle("src/worker-main.node.ts", "node"),
    bundle("../backend-cpu/src/worker.browser.ts", "browser"),
    bundle("src/standalone.ts", "browser", ["hloom-standalone"]),
    bundle("src/runtime.ts", "browser", ["hloom-standalone"]),
  ]);
  writeFileSync("dist/worker-main.browser.js", page);
  // The script of the CPU's threads, which the other names as lying beside it.
  writeFileSync("dist/worker.browser.js", thread);
  writeAsString("dist/worker-script.browser.js", page);
  writeAsString("dist/worker-script.node.js", node);
  mkdirSync("dist/standalone", { recursive: true });
  writeFileSync("dist/standalone/hloom.js", standalone);
  writeFileSync("dist/standalone/runtime.js", runtime);
}

export default packageBuild(
  [
    "src/{index,runtime,worker,cli,worker-main.node}.ts",
    "src/{native,spawn}.{node,browser}.ts",
    "src/worker-sources.browser.ts",
  ],
  { onSuccess: buildWholeScripts },
);
