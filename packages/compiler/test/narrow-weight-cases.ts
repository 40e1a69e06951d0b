/** Quantised weights as people spell them. Each gives `w`, of f32[depth,columns], from the inputs after the first. */
import { byteWidth, type DType, elementCount, type HostArray, hostArray, integerRange, isFloat } from "@hloom/shape";

export interface Spelling {
  readonly name: string;
  /** That a weight should take on the device, with its share of the scales. */
  readonly bits: number;
  readonly inputs: readonly (readonly [DType, readonly number[]])[];
  readonly text: string;
}

const splat = (name: string, dtype: DType, sizes: string, value: number): string =>
  `${name}0 = ${dtype}[] constant(${value}); ${name} = ${dtype}[${sizes}] broadcast(${name}0), dimensions={}`;

export function spellings(depth: number, columns: number): Spelling[] {
  const groups = depth / 32;
  const [all, grouped, bytes] = [`${depth},${columns}`, `${groups},32,${columns}`, `${columns},${groups},16`];
  const [byColumn, inWords] = [`${columns},${groups},32`, `${depth / 8},8,${columns}`];
  const byGroup = (name: string, dtype: DType, source: string): string =>
    `${name}0 = ${dtype}[${grouped}] broadcast(${source}), dimensions={0,2}; ${name} = ${dtype}[${all}] reshape(${name}0)`;
  return [
    { name: "bf16", bits: 16, inputs: [["bf16", [depth, columns]]], text: `w = f32[${all}] convert(p1)` },
    { name: "f16", bits: 16, inputs: [["f16", [depth, columns]]], text: `w = f32[${all}] convert(p1)` },
    { name: "f8e4m3fn", bits: 8, inputs: [["f8e4m3fn", [depth, columns]]], text: `w = f32[${all}] convert(p1)` },
    {
      name: "int8 with a scale for each column",
      bits: 8 + 32 / depth,
      inputs: [
        ["s8", [depth, columns]],
        ["f32", [columns]],
      ],
      text: `q = f32[${all}] convert(p1); s = f32[${all}] broadcast(p2), dimensions={1}; w = f32[${all}] multiply(s, q)`,
    },
    {
      name: "s4 with f16 scales in groups",
      // So few scales are folded to f32.
      bits: 5,
      inputs: [
        ["s4", [depth, columns]],
        ["f16", [groups, columns]],
      ],
      text: `q = f32[${all}] convert(p1); wide = f32[${groups},${columns}] convert(p2); ${byGroup("s", "f32", "wide")}
        w = f32[${all}] multiply(q, s)`,
    },
    { name: "u2", bits: 2, inputs: [["u2", [depth, columns]]], text: `w = f32[${all}] convert(p1)` },
    {
      name: "the low nibbles of 16 bytes and then the high ones, less 8",
      bits: 5,
      inputs: [
        ["u8", [columns, groups, 16]],
        ["f32", [columns, groups]],
      ],
      text: `${splat("mask", "u8", bytes, 15)}; ${splat("four", "u8", bytes, 4)}; ${splat("eight", "f32", byColumn, 8)}
        low = u8[${bytes}] and(p1, mask); high = u8[${bytes}] shift-right-logical(p1, four)
        both = u8[${byColumn}] concatenate(low, high), dimensions={2}; q = f32[${byColumn}] convert(both)
        level = f32[${byColumn}] subtract(q, eight); s = f32[${byColumn}] broadcast(p2), dimensions={0,1}
        scaled = f32[${byColumn}] multiply(level, s); flat = f32[${columns},${depth}] reshape(scaled)
        w = f32[${all}] transpose(flat), dimensions={1,0}`,
    },
    {
      name: "nibbles of words, with a zero point for each group",
      bits: 6,
      inputs: [
        ["s32", [depth / 8, columns]],
        ["u4", [groups, columns]],
        ["f32", [groups, columns]],
      ],
      text: `${splat("mask", "s32", inWords, 15)}; ${splat("four", "s32", inWords, 4)}
        i = s32[${inWords}] iota(), iota_dimension=1; counts = s32[${inWords}] multiply(i, four)
        words = s32[${inWords}] broadcast(p1), dimensions={0,2}; moved = s32[${inWords}] shift-right-arithmetic(words, counts)
        codes = s32[${inWords}] and(moved, mask); q = s32[${all}] reshape(codes)
        zeros = s32[${groups},${columns}] convert(p2); ${byGroup("z", "s32", "zeros")}; ${byGroup("s", "f32", "p3")}
        centred = s32[${all}] subtract(q, z); level = f32[${all}] convert(centred); w = f32[${all}] multiply(level, s)`,
    },
    {
      name: "nibbles whose sign is extended by a comparison",
      bits: 4,
      inputs: [["s8", [depth, columns]]],
      text: `${splat("mask", "s8", all, 15)}; ${splat("seven", "s8", all, 7)}; ${splat("sixteen", "s8", all, 16)}
        q = s8[${all}] and(p1, mask); isHigh = pred[${all}] compare(q, seven), direction=GT
        less = s8[${all}] subtract(q, sixteen); level = s8[${all}] select(isHigh, less, q); w = f32[${all}] convert(level)`,
    },
    {
      name: "a table of 16 levels",
      bits: 5,
      inputs: [
        ["s8", [depth, columns, 1]],
        ["f32", [16]],
        ["f32", [groups, columns]],
      ],
      text: `level = f32[${all}] gather(p2, p1), offset_dims={}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=2, slice_sizes={1}
        ${byGroup("s", "f32", "p3")}; w = f32[${all}] multiply(level, s)`,
    },
    {
      name: "int8 scaled in bf16",
      bits: 8.5,
      inputs: [
        ["s8", [depth, columns]],
        ["bf16", [groups, columns]],
      ],
      text: `q = bf16[${all}] convert(p1); ${byGroup("s", "bf16", "p2")}; scaled = bf16[${all}] multiply(q, s)
        w = f32[${all}] convert(scaled)`,
    },
    { name: "s2", bits: 2, inputs: [["s2", [depth, columns]]], text: `w = f32[${all}] convert(p1)` },
    { name: "pred", bits: 1, inputs: [["pred", [depth, columns]]], text: `w = f32[${all}] convert(p1)` },
  ];
}

/** Floats are small multiples of 1/4, so that sums of their products are exact in any order. */
export function exactArray(dtype: DType, shape: readonly number[], seed: number): HostArray {
  const [least, greatest] = isFloat(dtype) ? [-4, 4] : dtype === "pred" ? [0, 1] : integerRange(dtype).map(Number);
  let state = seed + 1;
  const next = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const whole = least + Math.floor((state / 2 ** 32) * (greatest - least + 1));
    return isFloat(dtype) ? whole / 4 : whole;
  };
  return hostArray(dtype, shape, Array.from({ length: elementCount(shape) }, next));
}

/** A program in which `use` reads `w` and the first input, `x`. */
export function programWith({ inputs, text }: Spelling, x: HostArray, use: string) {
  const args = [x, ...inputs.map(([dtype, shape], i) => exactArray(dtype, shape, i))];
  const parameters = args.map(({ dtype, shape }, i) => `${i ? `p${i}` : "x"} = ${dtype}[${shape}] parameter(${i})`);
  return {
    text: `HloModule narrow\nENTRY main {\n${parameters.join(";")}; ${text}; ${use}\n}`.replaceAll(";", "\n"),
    args,
    constants: Object.fromEntries([...args.entries()].slice(1)),
  };
}

const CONTRACT = "lhs_contracting_dims={1}, rhs_contracting_dims={0}";

/** The ways to read `w`, each with its first input. */
export function uses(depth: number, columns: number): [name: string, x: HostArray, use: string][] {
  const product = (rows: number): [string, HostArray, string] => [
    `a product of ${rows} rows`,
    exactArray("f32", [rows, depth], 9),
    `y = f32[${rows},${columns}] dot(x, w), ${CONTRACT}`,
  ];
  return [
    product(1),
    product(3),
    product(18),
    [
      "a product with the weights on the left",
      exactArray("f32", [depth, 2], 9),
      `y = f32[${columns},2] dot(w, x), lhs_contracting_dims={0}, rhs_contracting_dims={0}`,
    ],
    [
      "a convolution",
      exactArray("f32", [1, 7, depth / 2], 9),
      `k = f32[2,${depth / 2},${columns}] reshape(w)
       y = f32[1,6,${columns}] convolution(x, k), window={size=2}, dim_labels=b0f_0io->b0f`,
    ],
    [
      "a gather",
      hostArray("s32", [3, 1], [5, columns + 9, 0]),
      `y = f32[3,${depth}] gather(w, x), offset_dims={1}, collapsed_slice_dims={1}, start_index_map={1}, index_vector_dim=1, slice_sizes={${depth},1}`,
    ],
  ];
}

/**
 * A product reads a table of 4-bit rows, and `rows` of them are looked up and then decoded. With a `zero` other than 8, or
 * `scalesAt` other than `i`, the rows are not the product's.
 */
export function tiedTable({
  rows = 3,
  zero = 8,
  scalesAt = "i",
  isSlice = false,
  float = "f32" as DType,
  isTurned = false,
} = {}) {
  const [words, depth] = [1088, 64];
  const decode = (name: string, count: number, codes: string, scales: string, less: number): string =>
    `${splat(`${name}z`, float, `${count},2,32`, less)}; ${name}q = ${float}[${count},2,32] convert(${codes})
     ${name}l = ${float}[${count},2,32] subtract(${name}q, ${name}z); ${name}s = ${float}[${count},2,32] broadcast(${scales}), dimensions={0,1}
     ${name}m = ${float}[${count},2,32] multiply(${name}l, ${name}s); ${name} = ${float}[${count},${depth}] reshape(${name}m)`;
  const lookUp = (dtype: DType, table: string, at: string, sizes: number[]): string =>
    isSlice
      ? `${dtype}[1,${sizes}] dynamic-slice(${table}, ${at}, ${sizes.map(() => "origin")}), dynamic_slice_sizes={1,${sizes}}`
      : `${dtype}[${rows},${sizes}] gather(${table}, ${at}), offset_dims={${sizes.map((_, i) => i + 1)}}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=1, slice_sizes={1,${sizes}}`;
  const shape = isSlice ? [] : [rows, 1];
  const text = `HloModule tied\nENTRY main {
    i = s32[${shape}] parameter(0); codes = u4[${words},2,32] parameter(1); scales = ${float}[${words},2] parameter(2)
    origin = s32[] constant(0); j = s32[${shape}] negate(i)
    some = ${lookUp("u4", "codes", "i", [2, 32])}; theirs = ${lookUp(float, "scales", scalesAt, [2])}
    ${decode("x", rows, "some", "theirs", zero)}; ${decode("w", words, "codes", "scales", 8)}
    wide = f32[${words},${depth}] convert(w); turned = f32[${depth},${words}] transpose(wide), dimensions={1,0}; h = f32[${rows},${depth}] convert(x)
    y = f32[${rows},${words}] dot(${isTurned ? "h, turned" : "x, w"}), lhs_contracting_dims={1}, rhs_contracting_dims={${isTurned ? 0 : 1}}
    ROOT both = (f32[${rows},${words}], ${float}[${rows},${depth}]) tuple(y, x)\n}`.replaceAll(";", "\n");
  const positions = hostArray("s32", shape, [words + 9, -2, 5].slice(0, rows));
  const args = [positions, exactArray("u4", [words, 2, 32], 1), exactArray(float, [words, 2], 2)];
  return { text, args, constants: { 1: args[1], 2: args[2] }, packedBytes: words * (depth / 2 + 2 * byteWidth(float)) };
}
