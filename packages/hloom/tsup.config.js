import { packageBuild, withWebGpuTypes } from "../../tools/config/tsup.mjs";

export default withWebGpuTypes(packageBuild(["src/{index,runtime,cli}.ts", "src/read-url.{node,browser}.ts"]));
