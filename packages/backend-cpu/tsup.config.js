import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild([
  "src/{index,device}.ts",
  "src/{threads,worker}.{node,browser}.ts",
  "src/start-worker.browser.ts",
]);
