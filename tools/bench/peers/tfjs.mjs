// TensorFlow.js, Wasm backend, with the fused operations and folded batch norm that its converter gives.
import { createRequire } from "node:module";
import { runner } from "./models.mjs";

const require = createRequire(import.meta.url);

function operations(tf) {
  const same = `add sub mul div sqrt exp log erf tanh sigmoid relu softmax logSoftmax sum greater equal where
    reshape transpose split slice pad concat gather zeros dispose`.split(/\s+/);
  return {
    ...Object.fromEntries(same.map((name) => [name, tf[name]])),
    upload: ({ data, shape }) => tf.tensor(data, shape),
    async download(x) {
      const data = await x.data();
      x.dispose();
      return data;
    },
    compile:
      (f) =>
      (...inputs) =>
        tf.tidy(() => f(...inputs)),
    valueAndGrad(f, params) {
      const { value, grads } = tf.valueAndGrads((...p) => f(p))(params);
      return [value, grads];
    },
    range: (count) => tf.range(0, count, 1, "int32"),
    float: (x) => tf.cast(x, "float32"),
    oneHot: (labels, depth) => tf.cast(tf.oneHot(labels, depth), "float32"),
    matmul: (a, b) => multiply(tf, a, b),
    matmulTransposed: (a, b) => multiply(tf, a, tf.transpose(b, [0, 2, 1])),
    dense: (a, [b, bias], activation) => tf.fused.matMul({ a, b, bias, activation }),
    layerNorm(x, [scale, offset]) {
      const centred = x.sub(x.mean(-1, true));
      return centred.mul(centred.square().mean(-1, true).add(1e-5).rsqrt()).mul(scale).add(offset);
    },
    gelu(x, approximate) {
      const inner = approximate
        ? x
            .mul(x.square().mul(0.044715).add(1))
            .mul(Math.sqrt(2 / Math.PI))
            .tanh()
        : x.mul(Math.SQRT1_2).erf();
      return x.mul(0.5).mul(inner.add(1));
    },
    image: (x) => x,
    convBn([kernel, scale, offset, mean, variance], strides, activation) {
      const [size, , inputs, outputs] = kernel.shape;
      const factor = variance.add(1e-5).rsqrt().mul(scale);
      const folded = kernel.mul(factor);
      const filter = inputs === 1 ? folded.reshape([size, size, outputs, 1]) : folded;
      const conv = inputs === 1 ? tf.fused.depthwiseConv2d : tf.fused.conv2d;
      const bias = offset.sub(mean.mul(factor));
      return (x) => conv({ x, filter, bias, strides, pad: size >> 1, dimRoundingMode: "floor", activation });
    },
    maxPool: (x) => tf.maxPool(x, 3, 2, 1, "floor"),
    globalMean: (x) => x.mean([1, 2]),
  };
}

/** Only products of two matrices reach XNNPACK, so a batch is faster taken apart. */
function multiply(tf, a, b) {
  if (a.rank === 2 || a.shape[1] === 1) return tf.matMul(a, b);
  const right = tf.unstack(b);
  return tf.stack(tf.unstack(a).map((left, i) => tf.matMul(left, right[i])));
}

/** The Wasm backend turns its threads off in Node. */
async function start() {
  const tf = require("@tensorflow/tfjs");
  require("@tensorflow/tfjs-backend-wasm");
  tf.enableProdMode();
  if (!(await tf.setBackend("wasm"))) throw new Error("the Wasm backend did not start");
  return tf;
}

export function prepare({ name, args }) {
  return async () => runner(operations(await start()), name, args);
}

/** `read` gives the bytes of a file in the model's folder. */
export async function loadGraphModel(read, name, { data, shape }, fetches) {
  const tf = await start();
  const json = JSON.parse(read(`${name}.json`));
  const weightSpecs = json.weightsManifest.flatMap(({ weights }) => weights);
  const weightData = new Uint8Array(Buffer.concat(json.weightsManifest.flatMap(({ paths }) => paths.map(read)))).buffer;
  const model = await tf.loadGraphModel(tf.io.fromMemory({ ...json, weightSpecs, weightData }));
  return async () => tf.tidy(() => [model.execute(tf.tensor(data, shape), fetches)].flat().map((y) => y.dataSync()));
}
