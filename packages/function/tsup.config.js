import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/{index,input-files,runtime,saved,worker}.ts"]);
