import { writeFileSync } from "node:fs";
import { packageBuild } from "../../tools/config/tsup.mjs";
import { buildFingerprint } from "./src/build-fingerprint.node.ts";

export default packageBuild(["src/index.ts", "src/platform.{node,browser}.ts"], {
  // turbo.json has this package built again whenever any package's source changes.
  onSuccess: async () =>
    writeFileSync("dist/build-fingerprint.js", `export const buildFingerprint = () => "${buildFingerprint()}";\n`),
});
