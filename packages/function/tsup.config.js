import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/{index,export-folder,input-files,loaded-weights,runtime,saved,worker}.ts"]);
