// The rivals of apps/race, which bundles this file. It runs in a page and in Node.
import * as protobuf from "@bufbuild/protobuf";
import * as jax from "@jax-js/jax";
import * as onnx from "onnx-buf";
import * as ortWasm from "onnxruntime-web/wasm";
import * as ortWebGpu from "onnxruntime-web/webgpu";
import { operations } from "./jaxjs-operations.mjs";
import { runner } from "./models.mjs";
import { sessionRunner, withWeights } from "./onnx.mjs";

// The build for WebGPU runs Wasm too, but it is made to be suspended, which would slow it there.
const ORT_BUILDS = {
  wasm: [ortWasm, "ort-wasm-simd-threaded"],
  webgpu: [ortWebGpu, "ort-wasm-simd-threaded.asyncify"],
};

async function loadOrt(device, { name, args, read, threads }) {
  const [ort, code] = ORT_BUILDS[device];
  ort.env.wasm.wasmPaths = { mjs: `${import.meta.url.replace(/[^/]*$/, "")}${code}.mjs` };
  ort.env.wasm.wasmBinary ??= await read(`rivals/${code}.wasm`);
  ort.env.webgpu.powerPreference = "high-performance";
  ort.env.wasm.numThreads = threads;
  ort.env.logLevel = "error";
  const model = withWeights(protobuf, onnx, await read(`workloads/${name}.onnx`), args);
  const options = { executionProviders: [device], graphOptimizationLevel: "all", logSeverityLevel: 3 };
  const session = await ort.InferenceSession.create(model, options);
  const inputs = args.filter(({ weight }) => !weight);
  return { run: sessionRunner(ort, session, inputs), dispose: () => session.release() };
}

async function loadJaxJs(device, { name, args }) {
  if (!(await jax.init(device)).includes(device)) throw new Error(`jax-js finds no ${device}`);
  jax.defaultDevice(device);
  const run = runner(operations(jax), name, args);
  // Its arrays go to the default device, which another contender may have changed since.
  return {
    run() {
      jax.defaultDevice(device);
      return run();
    },
    dispose() {},
  };
}

export const rivals = [
  { name: "ONNX Runtime Web", load: loadOrt },
  { name: "jax-js", load: loadJaxJs },
];
