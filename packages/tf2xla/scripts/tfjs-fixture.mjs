// Writes test/fixtures/tfjs, a graph model with each kind of weight, laid out as TF.js's converter does.
// TF.js 4.22 gave the results that the tests expect of it.
import { mkdirSync, writeFileSync } from "node:fs";

const folder = new URL("../test/fixtures/tfjs/", import.meta.url);
const [FLOAT, text] = [{ type: "DT_FLOAT" }, (value) => ({ s: btoa(value) })];
const ints = (...values) => ({ list: { i: values.map(String) } });
const shapeOf = (sizes) => ({ dim: sizes.map((size) => ({ size: String(size) })) });
const affine = (dtype, min, scale) => ({ dtype: "float32", quantization: { dtype, min, scale } });

const WEIGHTS = [
  ["label", "DT_STRING", [], { dtype: "string" }, Uint8Array.of(3, 0, 0, 0, 99, 97, 116)],
  ["filter", "DT_FLOAT", [1, 1, 1, 2], affine("uint8", -2, 0.5), Uint8Array.of(1, 8)],
  ["bias", "DT_FLOAT", [2], affine("float16"), Uint16Array.of(0x3c00, 0xb800)],
  ["alpha", "DT_FLOAT", [1, 1, 2], affine("uint16", 0, 2 ** -12), Uint16Array.of(1024, 2048)],
  ["axes", "DT_INT64", [2], { dtype: "int32" }, Int32Array.of(1, 2)],
  ["flag", "DT_BOOL", [], { dtype: "bool" }, Uint8Array.of(1)],
  ["shift/by", "DT_FLOAT", [2], { dtype: "float32" }, Float32Array.of(10, 20)],
];
const [shift, ...constants] = WEIGHTS.map(([name, type, shape]) => ({
  name,
  op: "Const",
  attr: { dtype: { type }, value: { tensor: { dtype: type, tensorShape: shapeOf(shape) } } },
})).reverse();

const branch = (name, nodeDef) => ({
  signature: { name, inputArg: [{ name: "in", ...FLOAT }], outputArg: [{ name: "out", ...FLOAT }] },
  nodeDef,
  ret: { out: `${name}/result:${name === "shift" ? "z" : "y"}:0` },
});
const types = { list: { type: ["DT_FLOAT"] } };
const node = [
  { name: "x", op: "Placeholder", attr: { dtype: FLOAT, shape: { shape: shapeOf([-1, 2, 2, 1]) } } },
  ...constants,
  {
    name: "features",
    op: "_FusedConv2D",
    input: ["x", "filter", "bias", "alpha"],
    device: "/device:CPU:0",
    attr: {
      T: FLOAT,
      strides: ints(1, 1, 1, 1),
      padding: text("SAME"),
      data_format: text("NHWC"),
      dilations: ints(1, 1, 1, 1),
      explicit_paddings: { list: {} },
      num_args: { i: "2" },
      fused_ops: { list: { s: ["BiasAdd", "Prelu"].map((op) => btoa(op)) } },
    },
  },
  { name: "total", op: "Sum", input: ["features", "axes"], attr: { T: FLOAT, Tidx: { type: "DT_INT64" } } },
  {
    name: "Identity",
    op: "StatelessIf",
    input: ["flag", "total"],
    attr: {
      Tcond: { type: "DT_BOOL" },
      Tin: types,
      Tout: types,
      then_branch: { func: { name: "shift" } },
      else_branch: { func: { name: "negate" } },
    },
  },
];
const functions = [
  branch("shift", [
    shift,
    { name: "shift/result", op: "AddV2", input: ["in", "shift/by:output:0"], attr: { T: FLOAT } },
  ]),
  branch("negate", [{ name: "negate/result", op: "Neg", input: ["in"], attr: { T: FLOAT } }]),
];

const paths = ["group1-shard1of2.bin", "group1-shard2of2.bin"];
const model = {
  format: "graph-model",
  signature: {
    inputs: { x: { name: "x:0" } },
    outputs: { scores: { name: "Identity:0" }, map: { name: "features:0" } },
  },
  modelTopology: { node, library: { function: functions }, versions: { producer: 1987 } },
  weightsManifest: [{ paths, weights: WEIGHTS.map(([name, , shape, stored]) => ({ name, shape, ...stored })) }],
};
const bytes = Buffer.concat(WEIGHTS.map((weight) => new Uint8Array(weight[4].buffer)));
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("model.json", folder), `${JSON.stringify(model)}\n`);
// The cut falls within a weight.
writeFileSync(new URL(paths[0], folder), bytes.subarray(0, 10));
writeFileSync(new URL(paths[1], folder), bytes.subarray(10));
