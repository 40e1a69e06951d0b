import { packageBuild } from "../config/tsup.mjs";

const children = ["contender", "graph-model", "large-models", "native-peak", "pages", "peak", "probe"].map((name) => [
  name,
  `src/children/${name}.ts`,
]);

export default packageBuild({ main: "src/main.ts", ...Object.fromEntries(children) }, { dts: false });
