import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/{index,device,tuning}.ts", "src/gpu.{node,browser}.ts"]);
