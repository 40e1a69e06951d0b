import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/{index,loop,threads,workgroups}.ts"]);
