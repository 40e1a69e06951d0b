import { build } from "tsup";
import { packageBuild, withWebGpuTypes } from "../../tools/config/tsup.mjs";

/** Vite 7 refuses, by default, a worker's script that has `import()`. So a page's is one file, with all of hloom. */
const buildPageWorker = () =>
  build({
    config: false,
    entry: {
      "worker-main.browser": "src/worker-main.browser.ts",
      // The script of the CPU's threads, which the other names as lying beside it.
      "worker.browser": "../backend-cpu/src/worker.browser.ts",
    },
    format: "esm",
    target: "es2023",
    platform: "browser",
    noExternal: [/^@hloom\//],
    splitting: false,
    silent: true,
  });

export default withWebGpuTypes(
  packageBuild(
    [
      "src/{index,runtime,worker,cli,worker-main.node}.ts",
      "src/{read-url,spawn}.{node,browser}.ts",
      "src/start-worker.browser.ts",
    ],
    { onSuccess: buildPageWorker },
  ),
);
