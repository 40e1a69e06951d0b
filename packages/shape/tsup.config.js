import { packageBuild } from "../../tools/config/tsup.mjs";

export default packageBuild({
  index: "src/index.ts",
  proto: "src/proto/index.ts",
  "format-message": "src/format-message.ts",
});
