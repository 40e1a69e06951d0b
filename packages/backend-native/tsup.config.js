import { bundle, writeAsString } from "../../tools/config/bundle.mjs";
import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild(["src/index.ts"], {
  onSuccess: async () => writeAsString("dist/worker-script.js", await bundle("src/worker.ts", "node")),
});
