import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild({ index: "src/index.ts", ops: "src/builder/ops/index.ts", proto: "src/proto/index.ts" });
