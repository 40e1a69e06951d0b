import type { UnaryOpcode } from "@hloom/hlo";
import { isComplex } from "@hloom/shape";
import { range } from "../random.js";
import { motif } from "./model.js";

/** For each function, the centre and the spread of a range in which it is well conditioned. */
const DOMAINS = {
  abs: [0, 3],
  acos: [0, 0.9],
  acosh: [3, 1.9],
  asin: [0, 0.9],
  asinh: [0, 3],
  atanh: [0, 0.9],
  cbrt: [2, 1.9],
  cosh: [0, 2],
  cosine: [0, 2],
  exponential: [0, 2],
  "exponential-minus-one": [0, 2],
  log: [2, 1.9],
  "log-plus-one": [1, 1.9],
  logistic: [0, 2],
  rsqrt: [2, 1.9],
  sign: [2, 1.9],
  sine: [0, 2],
  sinh: [0, 2],
  sqrt: [2, 1.9],
  tan: [0, 1.2],
  tanh: [0, 1.2],
} satisfies Partial<Record<UnaryOpcode, [number, number]>>;

export const functions = motif(["f32", "f32", "f32", "f16", "bf16", "f64", "c64", "c64", "c128"], (m) => {
  const { b, random, scope } = m;
  const sizes = scope.sizes(undefined, isComplex(m.dtype) ? 40 : 600);
  return range(scope.forGpu ? 1 : 3).map(() => {
    if (random.chance(0.15))
      return b.binary(random.pick(["divide", "power", "atan2"]), m.noise(sizes, 1.5, 2), m.noise(sizes, 0.5, 1));
    const opcode = random.pick(Object.keys(DOMAINS) as (keyof typeof DOMAINS)[]);
    const [centre, spread] = DOMAINS[opcode];
    return b.unary(opcode, m.noise(sizes, spread, centre));
  });
});

export const batchNormTraining = motif(["f32", "f32", "f64"], (m) => {
  const { b, random, scope } = m;
  const features = random.pick([1, 3, 8, 17]);
  const others = [random.pick([8, 13, 40]), ...range(random.int(0, 2)).map(() => random.int(1, 4))];
  const featureIndex = random.int(0, others.length);
  const sizes = others.toSpliced(featureIndex, 0, features);
  const [x, scale] = [m.activations(sizes), m.learned([features])];
  const attributes = { epsilon: 1e-2, featureIndex };
  const statistics = () => [m.noise([features]), m.noise([features], 0.5, 1)];
  return scope.elementsOf(
    random.chance(0.5)
      ? b.add({ opcode: "batch-norm-training", ...attributes }, [x, scale, m.learned([features])])
      : b.add({ opcode: "batch-norm-grad", ...attributes }, [x, scale, ...statistics(), m.noise(sizes, 0.25)]),
  );
});
