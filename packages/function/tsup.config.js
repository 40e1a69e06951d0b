import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/{index,input-files,loaded-weights,runtime,saved,worker}.ts"]);
