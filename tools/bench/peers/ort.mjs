// ONNX Runtime on the case's twin: the Wasm backend of its Web build, or the CPU provider of its native one.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { sessionRunner, withWeights } from "./onnx.mjs";

const require = createRequire(import.meta.url);

// Matrix-vector products are about a fifth faster on weights that are left unpacked.
const TUNING = { "gpt-decode": { extra: { session: { disable_prepacking: "1" } } } };

/** Writes the twin with its weights as initializers, as an exporter would have. */
export function writeModel({ name, args, modelFile }) {
  const twin = readFileSync(new URL(`../generated/${name}.onnx`, import.meta.url));
  writeFileSync(modelFile, withWeights(require("@bufbuild/protobuf"), require("onnx-buf"), twin, args));
}

async function openWasm(model, threads, name) {
  const ort = require("onnxruntime-web");
  ort.env.wasm.numThreads = threads;
  const options = { executionProviders: ["wasm"], graphOptimizationLevel: "all", ...TUNING[name] };
  const session = await ort.InferenceSession.create(model, options);
  if (ort.env.wasm.numThreads !== threads) throw new Error("it fell back to one thread");
  return { ort, session };
}

async function openNative(model, threads) {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const ort = require("onnxruntime-node");
  const options = { executionProviders: ["cpu"], graphOptimizationLevel: "all", intraOpNumThreads: threads };
  return { ort, session: await ort.InferenceSession.create(model, options) };
}

/** `args` holds no weights, since the model does. */
export function prepare({ name, code, args, threads, modelFile }) {
  const model = readFileSync(modelFile);
  return async function load() {
    const { ort, session } = await (code === "native" ? openNative : openWasm)(model, threads, name);
    return sessionRunner(ort, session, args);
  };
}
