import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(
  ["index", "xla", "tensorflow", "xrt", "executable", "executable-decoders", "text"].map((name) => `src/${name}.ts`),
);
