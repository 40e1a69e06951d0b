import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/{index,cli}.ts", "src/read-url.{node,browser}.ts"]);
