import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/index.ts", "src/clusters.ts", "src/dump-files.{node,browser}.ts"]);
