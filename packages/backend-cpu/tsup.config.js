import { bundle, writeAsString } from "../../tools/config/bundle.mjs";
import { packageBuild } from "../../tools/config/tsup.mjs";

async function buildWorkerScripts() {
  for (const platform of ["node", "browser"])
    writeAsString(`dist/worker-script.${platform}.js`, await bundle(`src/worker.${platform}.ts`, platform));
}

export default packageBuild(
  [
    "src/{index,device,threaded-device,start-worker,serve.node}.ts",
    "src/{address-space,threads}.{node,browser}.ts",
    "src/{worker,worker-sources}.browser.ts",
  ],
  { onSuccess: buildWorkerScripts },
);
