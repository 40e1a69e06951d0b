import { packageBuild } from "../config/tsup.mjs";

export default packageBuild(["src/main.ts"], { dts: false });
