import { packageBuild } from "../../tools/config/tsup.mjs";

const build = packageBuild(["src/{index,device}.ts", "src/gpu.{node,browser}.ts"]);

// The declarations name WebGPU's global types, and bundling them drops the reference.
export default { ...build, dts: build.dts && { ...build.dts, banner: '/// <reference types="@webgpu/types" />' } };
