export type Size = "full" | "small";

export interface Workload {
  readonly name: string;
  /** At the small size the interpreter is quick, and the sizes are odd so that tiles have tails. */
  hlo(size: Size): string;
  /** The inputs that are bound at compile time, as a model's weights would be. */
  readonly weights?: readonly number[];
  /** The work at full size, where the program as written overstates it. */
  readonly flops?: number;
}

const reducer = (opcode: string): string => `${opcode}_f32 {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT c = f32[] ${opcode}(a, b)
}`;

/** The last of `lines` is the result. An instruction without a shape has it inferred. */
function module(inputs: Record<string, readonly number[]>, lines: string, computations = ""): string {
  const parameters = Object.entries(inputs).map(([name, shape], i) => `${name} = f32[${shape}] parameter(${i})`);
  return `HloModule workload
${reducer("add")}
${reducer("maximum")}
${computations}
ENTRY main {
  ${parameters.join("\n  ")}
  zero = f32[] constant(0)
  ${lines}
}`;
}

const splat = (name: string, shape: readonly number[], value: number): string =>
  `${name}.scalar = f32[] constant(${value})
  ${name} = f32[${shape}] broadcast(${name}.scalar), dimensions={}`;

/** Reduces the last dimension of `x`, and broadcasts the result back. */
function acrossRows(name: string, x: string, shape: readonly number[], opcode: "add" | "maximum"): string {
  const kept = [...shape.keys()].slice(0, -1);
  return `${name}.init = f32[] constant(${opcode === "add" ? "0" : "-inf"})
  ${name}.row = f32[${shape.slice(0, -1)}] reduce(${x}, ${name}.init), dimensions={${kept.length}}, to_apply=${opcode}_f32
  ${name} = f32[${shape}] broadcast(${name}.row), dimensions={${kept}}`;
}

const softmax = (name: string, x: string, shape: readonly number[]): string =>
  `${acrossRows(`${name}.max`, x, shape, "maximum")}
  ${name}.shifted = subtract(${x}, ${name}.max)
  ${name}.exp = exponential(${name}.shifted)
  ${acrossRows(`${name}.sum`, `${name}.exp`, shape, "add")}
  ${name} = divide(${name}.exp, ${name}.sum)`;

const product = (name: string, x: string, w: string, shape: readonly number[]): string =>
  `${name} = f32[${shape}] dot(${x}, ${w}), lhs_contracting_dims={1}, rhs_contracting_dims={0}`;

const biasRelu = (name: string, x: string, bias: string, shape: readonly number[]): string =>
  `${name}.bias = f32[${shape}] broadcast(${bias}), dimensions={${shape.length - 1}}
  ${name}.sum = add(${x}, ${name}.bias)
  ${splat(`${name}.floor`, shape, 0)}
  ${name} = maximum(${name}.sum, ${name}.floor)`;

function matmul(size: Size): string {
  const [m, k, n] = size === "full" ? [1024, 1024, 1024] : [37, 29, 43];
  return module({ a: [m, k], b: [k, n] }, product("c", "a", "b", [m, n]));
}

function mlp(size: Size): string {
  const [batch, width, hidden] = size === "full" ? [128, 768, 3072] : [5, 19, 37];
  return module(
    { x: [batch, width], w1: [width, hidden], b1: [hidden], w2: [hidden, width], b2: [width] },
    `${product("p1", "x", "w1", [batch, hidden])}
  ${biasRelu("h", "p1", "b1", [batch, hidden])}
  ${product("p2", "h", "w2", [batch, width])}
  ${biasRelu("y", "p2", "b2", [batch, width])}`,
  );
}

function convolution(shape: readonly number[], groups: number): string {
  const channels = shape[3];
  return module(
    { x: shape, w: [3, 3, channels / groups, channels], b: [channels] },
    `c = f32[${shape}] convolution(x, w), window={size=3x3 pad=1_1x1_1}, dim_labels=b01f_01io->b01f, feature_group_count=${groups}
  ${biasRelu("y", "c", "b", shape)}`,
  );
}

function attention(size: Size): string {
  const shape = size === "full" ? [8, 512, 64] : [2, 13, 9];
  const scores = [shape[0], shape[1], shape[1]];
  const batched = "lhs_batch_dims={0}, rhs_batch_dims={0}, lhs_contracting_dims={2}";
  return module(
    { q: shape, k: shape, v: shape },
    `scores = f32[${scores}] dot(q, k), ${batched}, rhs_contracting_dims={2}
  ${splat("scale", scores, shape[2] ** -0.5)}
  scaled = multiply(scores, scale)
  ${softmax("weights", "scaled", scores)}
  y = f32[${shape}] dot(weights, v), ${batched}, rhs_contracting_dims={1}`,
  );
}

function normSoftmax(size: Size): string {
  const shape = size === "full" ? [2048, 1024] : [7, 45];
  return module(
    { x: shape },
    `${splat("share", shape, 1 / shape[1])}
  ${splat("epsilon", shape, 1e-5)}
  ${acrossRows("sum", "x", shape, "add")}
  mean = multiply(sum, share)
  centered = subtract(x, mean)
  square = multiply(centered, centered)
  ${acrossRows("squares", "square", shape, "add")}
  variance = multiply(squares, share)
  padded = add(variance, epsilon)
  inverse = rsqrt(padded)
  normal = multiply(centered, inverse)
  ${softmax("y", "normal", shape)}`,
  );
}

function elementwise(size: Size): string {
  const shape = [size === "full" ? 2 ** 21 : 103];
  return module(
    { x: shape, y: shape },
    `product = multiply(x, y)
  sum = add(product, x)
  squashed = tanh(sum)
  grown = exponential(y)
  gated = multiply(squashed, grown)
  result = subtract(gated, product)`,
  );
}

/** A recurrent network, as `lax.scan` writes it. */
function scan(size: Size): string {
  const [steps, batch, width] = size === "full" ? [256, 16, 128] : [6, 3, 11];
  const [sequence, row, h] = [`f32[${steps},${batch},${width}]`, `f32[1,${batch},${width}]`, `f32[${batch},${width}]`];
  const state = `(s32[], ${h}, ${sequence}, ${sequence}, f32[${width},${width}])`;
  const unpack = ["i", "h", "ys", "xs", "w"].map((name, i) => `${name} = get-tuple-element(state), index=${i}`);
  return module(
    { xs: [steps, batch, width], w: [width, width] },
    `start = s32[] constant(0)
  h = ${h} broadcast(zero), dimensions={}
  ys = ${sequence} broadcast(zero), dimensions={}
  initial = tuple(start, h, ys, xs, w)
  final = ${state} while(initial), condition=more, body=step
  result = get-tuple-element(final), index=2`,
    `more {
  state = ${state} parameter(0)
  ${unpack[0]}
  steps = s32[] constant(${steps})
  ROOT more = compare(i, steps), direction=LT
}
step {
  state = ${state} parameter(0)
  ${unpack.join("\n  ")}
  origin = s32[] constant(0)
  one = s32[] constant(1)
  x.row = ${row} dynamic-slice(xs, i, origin, origin), dynamic_slice_sizes={1,${batch},${width}}
  x = ${h} reshape(x.row)
  ${product("mixed", "h", "w", [batch, width])}
  ${splat("damping", [batch, width], width ** -0.5)}
  damped = multiply(mixed, damping)
  sum = add(damped, x)
  y = tanh(sum)
  y.row = ${row} reshape(y)
  ys.next = dynamic-update-slice(ys, y.row, i, origin, origin)
  i.next = add(i, one)
  ROOT next = tuple(i.next, y, ys.next, xs, w)
}`,
  );
}

/** One Jacobi step of the heat equation. */
function stencil(size: Size): string {
  const n = size === "full" ? 1024 : 13;
  const shifted = (name: string, y: number, x: number) =>
    `${name} = slice(padded), slice={[${y}:${y + n}], [${x}:${x + n}]}`;
  return module(
    { u: [n, n] },
    `padded = pad(u, zero), padding=1_1x1_1
  ${[shifted("north", 0, 1), shifted("south", 2, 1), shifted("west", 1, 0), shifted("east", 1, 2)].join("\n  ")}
  vertical = add(north, south)
  horizontal = add(west, east)
  sum = add(vertical, horizontal)
  ${splat("quarter", [n, n], 0.25)}
  result = multiply(sum, quarter)`,
  );
}

/** As JAX writes it: quadratic if taken literally. Two lengths show whether the time grows in step. */
function cumsum(name: string, length: number, smallLength: number): Workload {
  const hlo = (size: Size) => {
    const n = size === "full" ? length : smallLength;
    return module(
      { x: [n] },
      `y = f32[${n}] reduce-window(x, zero), window={size=${n} pad=${n - 1}_0}, to_apply=add_f32`,
    );
  };
  return { name, hlo, flops: length };
}

export const WORKLOADS: readonly Workload[] = [
  { name: "matmul", hlo: matmul },
  { name: "mlp", hlo: mlp, weights: [1, 2, 3, 4] },
  {
    name: "convolution",
    hlo: (size) => convolution(size === "full" ? [4, 56, 56, 64] : [2, 7, 6, 9], 1),
    weights: [1, 2],
  },
  {
    name: "depthwise",
    hlo: (size) => (size === "full" ? convolution([4, 56, 56, 128], 128) : convolution([2, 7, 6, 9], 9)),
    weights: [1, 2],
  },
  { name: "attention", hlo: attention },
  { name: "norm-softmax", hlo: normSoftmax },
  { name: "elementwise", hlo: elementwise },
  { name: "scan", hlo: scan, weights: [1] },
  { name: "stencil", hlo: stencil },
  cumsum("cumsum-256k", 2 ** 18, 67),
  cumsum("cumsum-1m", 2 ** 20, 259),
];
