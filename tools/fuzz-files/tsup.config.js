import { packageBuild } from "../config/tsup.mjs";

export default packageBuild(["src/main.ts", "src/worker.ts"], { dts: false });
