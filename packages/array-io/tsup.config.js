import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/{index,url}.ts", "src/files.{node,browser}.ts"]);
