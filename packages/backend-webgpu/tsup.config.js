import { packageBuild, withWebGpuTypes } from "../../tools/config/tsup.mjs";

export default withWebGpuTypes(packageBuild(["src/{index,device}.ts", "src/gpu.{node,browser}.ts"]));
