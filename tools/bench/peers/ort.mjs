// ONNX Runtime on the case's twin: the Wasm backend of its Web build, or the CPU provider of its native one.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

const TYPES = { f32: "float32", s32: "int32" };
// Matrix-vector products are about a fifth faster on weights that are left unpacked.
const TUNING = { "gpt-decode": { extra: { session: { disable_prepacking: "1" } } } };

/** Writes the twin with its weights as initializers, as an exporter would have. */
export function writeModel({ name, args, modelFile }) {
  const { fromBinary, toBinary, create } = require("@bufbuild/protobuf");
  const { ModelProtoSchema, TensorProtoSchema } = require("onnx-buf");
  const model = fromBinary(ModelProtoSchema, readFileSync(new URL(`../generated/${name}.onnx`, import.meta.url)));
  const { graph } = model;
  for (const { index, shape, data } of args.filter(({ weight }) => weight)) {
    const input = graph.input[index];
    const tensor = { name: input.name, dims: shape.map(BigInt), dataType: input.type.value.value.elemType };
    graph.initializer.push(create(TensorProtoSchema, { ...tensor, rawData: new Uint8Array(data.buffer) }));
  }
  graph.input = graph.input.filter((_, i) => !args[i].weight);
  writeFileSync(modelFile, toBinary(ModelProtoSchema, model));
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
    const feeds = Object.fromEntries(
      args.map(({ index, dtype, data, shape }) => [`arg${index}`, new ort.Tensor(TYPES[dtype], data, shape)]),
    );
    return async function run() {
      const results = await session.run(feeds);
      return session.outputNames.map((key) => ({ dtype: "f32", shape: results[key].dims, data: results[key].data }));
    };
  };
}
