import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/{index,stored,url}.ts", "src/{files,stores}.{node,browser}.ts"]);
