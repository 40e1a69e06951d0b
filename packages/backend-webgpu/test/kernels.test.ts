import { compileModule } from "@hloom/compiler";
import { parseHlo } from "@hloom/hlo";
import { LoadedExecutable } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { describe, expect, onTestFinished, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { filled, interpret, reducer, valuesOf, vector } from "../../backend-cpu/test/helpers.js";
import { requestGpuDevice, WebGpuDevice, webgpuBackend } from "../src/index.js";

needsAdapter();

async function run(text: string, args: HostArray[], subgroups = true): Promise<HostArray[]> {
  const gpuDevice = await requestGpuDevice({ limits: "default" });
  onTestFinished(() => gpuDevice.destroy());
  const device = new WebGpuDevice(gpuDevice);
  const backend = webgpuBackend({ ...device.target, subgroups: subgroups && device.target.subgroups });
  return (await LoadedExecutable.load(await compileModule(parseHlo(text), backend), device)).run(args);
}

/** Whole numbers with many ties, whose sums are exact in any order. */
const noise = (dtype: HostArray["dtype"], shape: number[], limit = 9) =>
  filled(dtype, shape, (i) => (Math.imul(i + shape.length, 0x9e3779b1) >>> 9) % limit);

const ARGMAX = `argmax {
  a = f32[] parameter(0)  i = s32[] parameter(1)  b = f32[] parameter(2)  j = s32[] parameter(3)
  keep = pred[] compare(a, b), direction=GE
  value = f32[] select(keep, a, b)  index = s32[] select(keep, i, j)
  ROOT both = (f32[], s32[]) tuple(value, index)
}`;
const TALLY =
  "tally { a = s32[] parameter(0)  b = s32[] parameter(1)  one = s32[] constant(1)  s = s32[] add(a, b)  ROOT r = s32[] add(s, one) }";
const LESS =
  "less { a = f32[] parameter(0)  b = f32[] parameter(1)  i = s32[] parameter(2)  j = s32[] parameter(3)  ROOT r = pred[] compare(a, b), direction=LT }";

const CASES: Record<string, [HostArray[], string]> = {
  "a team sums each long row, from an initial value that is not zero": [
    [noise("f32", [3, 1501])],
    "five = f32[] constant(5)  ROOT r = f32[3] reduce(p0, five), dimensions={1}, to_apply=add",
  ],
  "teams sum columns whose count is no multiple of a workgroup's": [
    [noise("f32", [333, 45])],
    "zero = f32[] constant(0)  ROOT r = f32[45] reduce(p0, zero), dimensions={0}, to_apply=add",
  ],
  "a long argmax keeps the first of equal values": [
    [noise("f32", [2, 5003], 700)],
    `i = s32[2,5003] iota(), iota_dimension=1  low = f32[] constant(-inf)  zero = s32[] constant(0)
     ROOT r = (f32[2], s32[2]) reduce(p0, i, low, zero), dimensions={1}, to_apply=argmax`,
  ],
  "a team merges the parts of a long padded window by a reducer of two values": [
    [noise("f32", [700], 600)],
    `i = s32[700] iota(), iota_dimension=0  low = f32[] constant(-inf)  zero = s32[] constant(0)
     ROOT r = (f32[5], s32[5]) reduce-window(p0, i, low, zero), window={size=1100 stride=150 pad=500_500}, to_apply=argmax`,
  ],
  "a team that shares a long window leaves out its padding and holes, and counts the initial value once": [
    [noise("s32", [300])],
    `five = s32[] constant(5)
     ROOT r = s32[4] reduce-window(p0, five), window={size=1100 stride=500 pad=1200_801 lhs_dilate=2}, to_apply=tally`,
  ],
  "a constant zero less zero is positive": [
    [vector("f32", [0, -0, 2])],
    "zero = f32[] constant(0)  zeros = f32[3] broadcast(zero), dimensions={}  ROOT r = f32[3] subtract(zeros, p0)",
  ],
  "a factor that two products share is not taken out of their sum": [
    [vector("f32", [0, 2 ** -100]), vector("f32", [0, 2 ** 127]), vector("f32", [-1, 2 ** 127])],
    "x = f32[2] multiply(p0, p1)  y = f32[2] multiply(p2, p0)  ROOT r = f32[2] add(x, y)",
  ],
  "a difference is not undone by a sum, or by another difference": [
    [vector("f32", [1, 3]), vector("f32", [2 ** 30, -(2 ** 30)])],
    `d = f32[2] subtract(p0, p1)  e = f32[2] subtract(p1, p0)
     x = f32[2] add(d, p1)  y = f32[2] subtract(p1, e)  ROOT r = f32[4] concatenate(x, y), dimensions={0}`,
  ],
  "a sum is not undone through a negation": [
    [vector("f32", [1, 3]), vector("f32", [2 ** 30, -(2 ** 30)])],
    `minus = f32[2] negate(p1)  s = f32[2] add(p0, p1)  d = f32[2] add(p0, minus)
     x = f32[2] add(s, minus)  y = f32[2] add(d, p1)  ROOT r = f32[4] concatenate(x, y), dimensions={0}`,
  ],
  "a quotient is not undone by a product": [
    [vector("f32", [2 ** -100, 3]), vector("f32", [2 ** 100, 4])],
    "q = f32[2] divide(p0, p1)  ROOT r = f32[2] multiply(q, p1)",
  ],
  "a value that meets itself keeps its NaN and its sign of zero": [
    [vector("f32", [-0, -1, 4, Number.POSITIVE_INFINITY])],
    `minus = f32[4] negate(p0)  x = f32[4] add(minus, p0)  root = f32[4] sqrt(p0)  y = f32[4] multiply(root, root)
     double = f32[4] add(p0, p0)  square = f32[4] multiply(p0, p0)  z = f32[4] add(double, square)
     none = f32[4] subtract(double, double)  ROOT r = f32[16] concatenate(x, y, z, none), dimensions={0}`,
  ],
  "a constant zero of a narrow float does not swallow its factor": [
    [vector("f32", [-4, Number.POSITIVE_INFINITY, Number.NaN])],
    `x = bf16[3] convert(p0)  zero = bf16[] constant(0)  zeros = bf16[3] broadcast(zero), dimensions={}
     y = bf16[3] multiply(x, zeros)  ROOT r = f32[3] convert(y)`,
  ],
  "a vector times a matrix": [
    [noise("f32", [301]), noise("f32", [301, 70])],
    "ROOT r = f32[70] dot(p0, p1), lhs_contracting_dims={0}, rhs_contracting_dims={0}",
  ],
  "the large tile has tails on every side": [
    [noise("f32", [515, 19]), noise("f32", [517, 19])],
    "ROOT r = f32[515,517] dot(p0, p1), lhs_contracting_dims={1}, rhs_contracting_dims={1}",
  ],
  "a long running sum from the far end goes in blocks": [
    [noise("f32", [2, 1500])],
    "zero = f32[] constant(0)  ROOT r = f32[2,1500] reduce-window(p0, zero), window={size=1x1500 pad=0_0x0_1499}, to_apply=add",
  ],
  "a sort is stable at a length that is no power of two": [
    [noise("f32", [2, 77])],
    "i = s32[2,77] iota(), iota_dimension=1  ROOT r = (f32[2,77], s32[2,77]) sort(p0, i), dimensions={1}, is_stable=true, to_apply=less",
  ],
  "many threads add to the bytes of one word": [
    [noise("u8", [6]), noise("s32", [900, 1], 7), noise("u8", [900])],
    "ROOT r = u8[6] scatter(p0, p1, p2), update_window_dims={}, inserted_window_dims={0}, scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=addBytes",
  ],
  "a concatenation of more arrays than a shader may bind": [
    Array.from({ length: 11 }, (_, i) => noise("s8", [3], i + 2)),
    "ROOT r = s8[33] concatenate(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10), dimensions={0}",
  ],
};

const entry = (args: HostArray[], body: string): string =>
  `ENTRY main {\n${args.map(({ dtype, shape }, i) => `p${i} = ${dtype}[${shape}] parameter(${i})`).join("\n")}\n${body}\n}`;

describe.each([true, false])("with subgroups %s", (subgroups) => {
  test.each(Object.entries(CASES))("%s", async (_, [args, body]) => {
    const text = [
      reducer("add", "f32"),
      reducer("addBytes", "u8", "ROOT z = u8[] add(x, y)"),
      ARGMAX,
      TALLY,
      LESS,
      entry(args, body),
    ].join("\n");

    expect((await run(text, args, subgroups)).map(valuesOf)).toEqual(interpret(text, args).map(valuesOf));
  });
});

const [INF, NAN] = [Number.POSITIVE_INFINITY, Number.NaN];
const VALUES = [0, 1e-6, 1e-4, 0.3, 1, 2, 3, 7.5, 80, 100, 12_345, 1e10, 3e38, INF, NAN].flatMap((x) => [x, -x]);

function expectClose(found: HostArray, wanted: HostArray): void {
  const [got, want] = [found, wanted].map((array) => valuesOf(array).map(Number));
  // A driver may flush what is subnormal.
  const near = (x: number, i: number) =>
    Number.isFinite(want[i]) && Math.abs(x - want[i]) <= 2e-6 * Math.abs(want[i]) + 2 ** -126;
  expect(got.map((x, i) => (near(x, i) ? want[i] : x))).toEqual(want);
}

test.each([
  "exponential",
  "exponential-minus-one",
  "log",
  "log-plus-one",
  "tanh",
  "erf",
  "sine",
  "cosine",
  "tan",
  "sqrt",
  "rsqrt",
  "cbrt",
])("%s gives HLO's answers and not the driver's", async (opcode) => {
  const args = [vector("f32", VALUES)];
  const text = entry(args, `ROOT r = f32[${VALUES.length}] ${opcode}(p0)`);

  expectClose((await run(text, args))[0], interpret(text, args)[0]);
});

test.each(["power", "atan2", "remainder", "maximum", "minimum", "divide"])(
  "%s gives HLO's answers for every pair",
  async (opcode) => {
    const args = [VALUES.flatMap((x) => VALUES.map(() => x)), VALUES.flatMap(() => VALUES)].map((values) =>
      vector("f32", values),
    );
    const text = entry(args, `ROOT r = f32[${args[0].shape}] ${opcode}(p0, p1)`);

    expectClose((await run(text, args))[0], interpret(text, args)[0]);
  },
);

test("f64 is refused by name", async () => {
  const module = parseHlo("ENTRY main { x = f64[2] parameter(0)  ROOT y = f64[2] negate(x) }");
  const backend = webgpuBackend({ maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups: false });

  await expect(compileModule(module, backend)).rejects.toMatchObject({
    code: "UNIMPLEMENTED",
    message: expect.stringContaining("f64"),
  });
});
