// A Llama with random 4-bit weights, of any size: its program as HLO text, and its weights as shards.
import { randomFillSync } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type DType, type HostArray, hostArray, writeSafetensors } from "hloom";

export interface LlamaShape {
  readonly layers: number;
  readonly width: number;
  readonly hidden: number;
  readonly keyHeads: number;
  readonly words: number;
  readonly context: number;
}

export const LLAMA_1B: LlamaShape = {
  layers: 16,
  width: 2048,
  hidden: 8192,
  keyHeads: 8,
  words: 128_256,
  context: 256,
};

const HEAD = 64;
/** The weights that share an f16 scale. Their low nibbles come first, as in GGUF's Q4_0. */
const GROUP = 32;

/** The outputs and the inputs of each matrix of a layer. */
const matricesOf = ({ width, hidden, keyHeads }: LlamaShape): Record<string, [number, number]> => ({
  query: [width, width],
  key: [keyHeads * HEAD, width],
  value: [keyHeads * HEAD, width],
  out: [width, width],
  gate: [hidden, width],
  up: [hidden, width],
  down: [width, hidden],
});

/** HLO text, a line at a time. Each method gives the name of its result. */
class Text {
  readonly lines: string[] = [];
  #parameters = 0;

  op(operation: string, dtype?: DType, shape?: readonly number[]): string {
    const name = `v${this.lines.length}`;
    this.lines.push(`${name} = ${dtype ? `${dtype}[${shape}] ` : ""}${operation}`);
    return name;
  }

  parameter(name: string, dtype: DType, shape: readonly number[]): string {
    this.lines.push(`${name} = ${dtype}[${shape}] parameter(${this.#parameters++})`);
    return name;
  }

  broadcast(x: string, shape: readonly number[], dimensions: readonly number[] = [], dtype: DType = "f32"): string {
    return this.op(`broadcast(${x}), dimensions={${dimensions}}`, dtype, shape);
  }

  splat(value: number | string, shape: readonly number[], dtype: DType = "f32"): string {
    return this.broadcast(this.op(`constant(${value})`, dtype, []), shape, [], dtype);
  }

  reshape(x: string, shape: readonly number[]): string {
    return this.op(`reshape(${x})`, "f32", shape);
  }

  /** Over the last dimension, and broadcast along it again. */
  overRows(x: string, shape: readonly number[], reducer: "add" | "maximum"): string {
    const initial = this.op(`constant(${reducer === "add" ? 0 : "-inf"})`, "f32", []);
    const reduced = this.op(`reduce(${x}, ${initial}), dimensions={${shape.length - 1}}, to_apply=${reducer}_f32`);
    return this.broadcast(reduced, shape, [...shape.keys()].slice(0, -1));
  }
}

const reducer = (name: string) =>
  `${name}_f32 {\nx = f32[] parameter(0)\ny = f32[] parameter(1)\nz = f32[] ${name}(x, y)\n}`;

function dequantized(t: Text, name: string, [outputs, inputs]: readonly number[]): string {
  const [bytes, all] = [GROUP / 2, GROUP].map((size) => [outputs, inputs / GROUP, size]);
  const codes = t.parameter(`${name}_codes`, "u8", bytes);
  const scales = t.op(`convert(${t.parameter(`${name}_scales`, "f16", all.slice(0, 2))})`, "f32", all.slice(0, 2));
  const low = t.op(`and(${codes}, ${t.splat(15, bytes, "u8")})`);
  const high = t.op(`shift-right-logical(${codes}, ${t.splat(4, bytes, "u8")})`);
  const levels = t.op(`convert(${t.op(`concatenate(${low}, ${high}), dimensions={2}`)})`, "f32", all);
  const centred = t.op(`subtract(${levels}, ${t.splat(8, all)})`);
  return t.reshape(t.op(`multiply(${centred}, ${t.broadcast(scales, all, [0, 1])})`), [outputs, inputs]);
}

function normalised(t: Text, x: string, shape: readonly number[]): string {
  const mean = t.op(`divide(${t.overRows(t.op(`multiply(${x}, ${x})`), shape, "add")}, ${t.splat(shape[1], shape)})`);
  return t.op(`multiply(${x}, ${t.op(`rsqrt(${t.op(`add(${mean}, ${t.splat(1e-5, shape)})`)})`)})`);
}

/** Rotary positions, for `[tokens, heads, HEAD]`. */
function rotated(t: Text, x: string, positions: string, [count, heads]: readonly number[]): string {
  const half = [count, heads, HEAD / 2];
  const exponents = t.op(
    `multiply(${t.op("iota(), iota_dimension=2", "f32", half)}, ${t.splat(-Math.log(5e5) / half[2], half)})`,
  );
  const at = t.broadcast(t.op(`convert(${positions})`, "f32", [count]), half, [0]);
  const angles = t.op(`multiply(${at}, ${t.op(`exponential(${exponents})`)})`);
  const [a, b] = [0, half[2]].map((from) =>
    t.op(`slice(${x}), slice={[0:${count}], [0:${heads}], [${from}:${from + half[2]}]}`),
  );
  const times = (part: string, turn: string) => t.op(`multiply(${part}, ${t.op(`${turn}(${angles})`)})`);
  const first = t.op(`subtract(${times(a, "cosine")}, ${times(b, "sine")})`);
  return t.op(`concatenate(${first}, ${t.op(`add(${times(b, "cosine")}, ${times(a, "sine")})`)}), dimensions={2}`);
}

/**
 * `(tokens, position, keys and values of each layer) → (logits, keys and values)`, for `count` tokens. Without
 * `givesLogits` the first result is the state after the last layer.
 */
export function llamaProgram(model: LlamaShape, count: number, givesLogits = true): string {
  const { layers, width, hidden, keyHeads, words, context } = model;
  const t = new Text();
  const group = width / HEAD / keyHeads;
  const [state, scores] = [
    [count, width],
    [keyHeads, count, group, context],
  ];
  const [tokens, position] = [t.parameter("tokens", "s32", [count]), t.parameter("position", "s32", [])];
  const caches = Array.from({ length: 2 * layers }, (_, i) =>
    t.parameter(`cache${i}`, "f32", [keyHeads, context, HEAD]),
  );
  const positions = t.op(
    `add(${t.op("iota(), iota_dimension=0", "s32", [count])}, ${t.broadcast(position, [count], [], "s32")})`,
  );
  const keyPositions = t.op("iota(), iota_dimension=3", "s32", scores);
  const isSeen = t.op(`compare(${keyPositions}, ${t.broadcast(positions, scores, [1], "s32")}), direction=LE`);
  const zero = t.op("constant(0)", "s32", []);
  const product = (x: string, weights: string) =>
    t.op(`dot(${x}, ${weights}), lhs_contracting_dims={1}, rhs_contracting_dims={1}`);

  const table = dequantized(t, "table", [words, width]);
  let x = t.op(
    `gather(${table}, ${tokens}), offset_dims={1}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=1, slice_sizes={1,${width}}`,
  );
  for (let layer = 0; layer < layers; layer++) {
    const linear = (input: string, name: string) =>
      product(input, dequantized(t, `layer${layer}_${name}`, matricesOf(model)[name]));
    const h = normalised(t, x, state);
    const inHeads = (name: string, heads: number) => t.reshape(linear(h, name), [count, heads, HEAD]);
    const queries = rotated(t, inHeads("query", width / HEAD), positions, [count, width / HEAD]);
    const added = [rotated(t, inHeads("key", keyHeads), positions, [count, keyHeads]), inHeads("value", keyHeads)];
    const [keys, values] = added.map((part, i) => {
      const update = t.op(`transpose(${part}), dimensions={1,0,2}`);
      caches[2 * layer + i] = t.op(
        `dynamic-update-slice(${caches[2 * layer + i]}, ${update}, ${zero}, ${position}, ${zero})`,
      );
      return caches[2 * layer + i];
    });
    const grouped = t.reshape(queries, [count, keyHeads, group, HEAD]);
    const raw = t.op(
      `dot(${grouped}, ${keys}), lhs_batch_dims={1}, rhs_batch_dims={0}, lhs_contracting_dims={3}, rhs_contracting_dims={2}`,
    );
    const masked = t.op(
      `select(${isSeen}, ${t.op(`multiply(${raw}, ${t.splat(HEAD ** -0.5, scores)})`)}, ${t.splat("-inf", scores)})`,
    );
    const powers = t.op(`exponential(${t.op(`subtract(${masked}, ${t.overRows(masked, scores, "maximum")})`)})`);
    const shares = t.op(`divide(${powers}, ${t.overRows(powers, scores, "add")})`);
    const mixed = t.op(
      `dot(${shares}, ${values}), lhs_batch_dims={0}, rhs_batch_dims={0}, lhs_contracting_dims={3}, rhs_contracting_dims={1}`,
    );
    x = t.op(`add(${x}, ${linear(t.reshape(t.op(`transpose(${mixed}), dimensions={1,0,2,3}`), state), "out")})`);

    const inner = normalised(t, x, state);
    const gate = linear(inner, "gate");
    const damping = t.op(`add(${t.splat(1, [count, hidden])}, ${t.op(`exponential(${t.op(`negate(${gate})`)})`)})`);
    x = t.op(
      `add(${x}, ${linear(t.op(`multiply(${t.op(`divide(${gate}, ${damping})`)}, ${linear(inner, "up")})`), "down")})`,
    );
  }
  const last = t.op(`slice(${x}), slice={[${count - 1}:${count}], [0:${width}]}`);
  t.op(`tuple(${givesLogits ? product(normalised(t, last, [1, width]), table) : last}, ${caches})`);
  return `HloModule llama\n${reducer("add")}\n${reducer("maximum")}\nENTRY main {\n${t.lines.join("\n")}\n}`;
}

/** Writes a shard for each list of arrays, one at a time, and their index. Gives the bytes in all. */
export function writeShards(folder: string, shards: readonly (() => [string, HostArray][])[]): number {
  const files: Record<string, string> = {};
  let total = 0;
  for (const [i, make] of shards.entries()) {
    const arrays = new Map(make());
    const bytes = writeSafetensors(arrays);
    writeFileSync(join(folder, `model-${i}.safetensors`), bytes);
    for (const name of arrays.keys()) files[name] = `model-${i}.safetensors`;
    total += bytes.length;
  }
  writeFileSync(join(folder, "model.safetensors.index.json"), JSON.stringify({ weight_map: files }));
  return total;
}

function randomMatrix(name: string, [outputs, inputs]: readonly number[]): [string, HostArray][] {
  const codes = randomFillSync(new Uint8Array((outputs * inputs) / 2));
  // Both signs, so that the levels' mean of -1/2 cancels. A product then keeps the size of its input.
  const choices = hostArray(
    "f16",
    [256],
    Array.from({ length: 256 }, (_, i) => (i - 127.5) / 128 / (2.7 * inputs ** 0.5)),
  ).data as Uint16Array;
  const scales = randomFillSync(new Uint16Array((outputs * inputs) / GROUP)).map((random) => choices[random & 255]);
  return [
    [`${name}_codes`, { dtype: "u8", shape: [outputs, inputs / GROUP, GROUP / 2], data: codes }],
    [`${name}_scales`, { dtype: "f16", shape: [outputs, inputs / GROUP], data: scales }],
  ];
}

export const writeLlamaWeights = (folder: string, model: LlamaShape): number =>
  writeShards(folder, [
    () => randomMatrix("table", [model.words, model.width]),
    ...Array.from(
      { length: model.layers },
      (_, layer) => () =>
        Object.entries(matricesOf(model)).flatMap(([name, sizes]) => randomMatrix(`layer${layer}_${name}`, sizes)),
    ),
  ]);
