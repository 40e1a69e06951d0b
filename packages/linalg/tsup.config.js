import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/index.ts", "src/targets.ts", "src/call-routine.ts", "src/python-callback.ts"]);
