import { packageBuild, withWebGpuTypes } from "../../tools/config/tsup.mjs";

export default withWebGpuTypes(
  packageBuild([
    "src/{index,runtime,worker,cli}.ts",
    "src/{read-url,spawn,worker-main}.{node,browser}.ts",
    "src/start-worker.*.ts",
  ]),
);
