import { expect, test } from "vitest";
import { array, binary, closeTo, scalar, values } from "./helpers.js";

const ADD = binary("add", "f32", "f32[] add(x, y)");
const counting = (...shape: number[]) =>
  array(
    "f32",
    Array.from({ length: shape.reduce((a, b) => a * b) }, (_, i) => i + 1),
    shape,
  );

test("negative padding cuts after the interior padding is put in", () => {
  expect(values("f32[5] pad(a, b), padding=-1_1_1", [counting(3), scalar("f32", 9)])).toEqual([9, 2, 9, 3, 9]);
});

test("dynamic slices are moved inside the array", () => {
  const root = "f32[2] dynamic-slice(a, b), dynamic_slice_sizes={2}";
  expect(values(root, [counting(4), scalar("u32", 0xffffffff)])).toEqual([3, 4]);
  expect(values("f32[3] dynamic-update-slice(a, b, c)", [counting(3), array("f32", [9]), scalar("s32", -4)])).toEqual([
    9, 2, 3,
  ]);
});

test("bitcast keeps the order in memory", () => {
  expect(values("f32[2,3]{0,1} bitcast(a)", [counting(6)])).toEqual([1, 3, 5, 2, 4, 6]);
  expect(values("f32[2,2] bitcast(a)", [array("c64", [1, 2, 3, 4])])).toEqual([1, 2, 3, 4]);
});

test("bitcast-convert puts the low bits first", () => {
  expect(values("u8[4] bitcast-convert(a)", [scalar("u32", 0x04030201)])).toEqual([1, 2, 3, 4]);
  expect(values("s4[2] bitcast-convert(a)", [scalar("u8", 0xf2)])).toEqual([2, -1]);
});

test("gather clamps its indices and pairs its batching dimensions", () => {
  const root = `f32[2] gather(a, b), offset_dims={}, collapsed_slice_dims={1}, start_index_map={1},
    operand_batching_dims={0}, start_indices_batching_dims={0}, index_vector_dim=1, slice_sizes={1,1}`;
  expect(values(root, [counting(2, 3), array("s32", [7, 1], [2, 1])])).toEqual([3, 5]);
});

test("scatter combines duplicates and drops a window that is partly outside", () => {
  const root = `f32[3] scatter(a, b, c), update_window_dims={1}, inserted_window_dims={},
    scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=add`;
  const args = [array("f32", [0, 0, 0]), array("s32", [0, 1, 2, -1], [4, 1]), counting(4, 2)];
  expect(values(root, args, ADD)).toEqual([1, 5, 4]);
});

test("a float sum is rounded once", () => {
  const ones = array("bf16", new Array(1024).fill(1));
  const root = "bf16[] reduce(a, b), dimensions={0}, to_apply=add";
  expect(values(root, [ones, scalar("bf16", 0)], binary("add", "bf16", "bf16[] add(x, y)"))).toEqual([1024]);
});

test("a reducer may exchange its accumulators", () => {
  const swap = `swap {
    p = f32[] parameter(0)
    q = f32[] parameter(1)
    x = f32[] parameter(2)
    y = f32[] parameter(3)
    ROOT t = (f32[], f32[]) tuple(q, p)
  }`;
  const root = "(f32[], f32[]) reduce(a, a, b, c), dimensions={0}, to_apply=swap";
  expect(values(root, [counting(3), scalar("f32", 7), scalar("f32", 8)], swap)).toEqual([8, 7]);
});

test.each([
  ["size=4 pad=3_0", [1, 3, 6, 10]],
  ["size=4 pad=0_3", [10, 9, 7, 4]],
  ["size=2 stride=2 pad=1_1", [1, 5, 4]],
  ["size=2 lhs_dilate=2 rhs_dilate=4", [4, 0, 6]],
])("reduce-window with %s", (window, expected) => {
  const root = `f32[${expected.length}] reduce-window(a, b), window={${window}}, to_apply=add`;
  expect(values(root, [counting(4), scalar("f32", 0)], ADD)).toEqual(expected);
});

test("select-and-scatter sends each source element to the first maximum of its window", () => {
  const root = "f32[4] select-and-scatter(a, b, c), window={size=2}, select=ge, scatter=add";
  const callees = ADD + binary("ge", "f32", "pred[] compare(x, y), direction=GE");
  expect(values(root, [array("f32", [1, 5, 2, 2]), counting(3), scalar("f32", 0)], callees)).toEqual([0, 3, 3, 0]);
});

test("sort is stable", () => {
  const less = `less {
    x = s32[] parameter(0)
    y = s32[] parameter(1)
    p = f32[] parameter(2)
    q = f32[] parameter(3)
    ROOT z = pred[] compare(x, y), direction=LT
  }`;
  const root = "(s32[5], f32[5]) sort(a, b), dimensions={0}, to_apply=less";
  expect(values(root, [array("s32", [1, 0, 1, 0, 1]), counting(5)], less)).toEqual([0, 0, 1, 1, 1, 2, 4, 1, 3, 5]);
});

test("topk ranks NaN highest and equal elements by position", () => {
  const a = array("f32", [3, Number.NaN, 3, 1]);
  expect(values("(f32[3], s32[3]) topk(a), k=3, largest=true", [a])).toEqual([Number.NaN, 3, 3, 1, 0, 2]);
  expect(values('(f32[2], s32[2]) custom-call(a), custom_call_target="TopK"', [a])).toEqual([Number.NaN, 3, 1, 0]);
});

test("dot accumulates in the type of its result", () => {
  const root = "s32[] dot(a, a), lhs_contracting_dims={0}, rhs_contracting_dims={0}";
  expect(values(root, [array("s8", [-128, 127])])).toEqual([32513]);
});

test.each([
  ["size=2", [21, 32]],
  ["size=2 rhs_reversal=1", [12, 23]],
  ["size=2 pad=1_-1 lhs_dilate=2", [10, 1, 20, 2]],
  ["size=2 rhs_dilate=2", [31]],
])("convolution with %s", (window, expected) => {
  const root = `f32[1,1,${expected.length}] convolution(a, b), window={${window}}, dim_labels=bf0_oi0->bf0`;
  expect(values(root, [counting(1, 1, 3), array("f32", [1, 10], [1, 1, 2])])).toEqual(expected);
});

test("each group of a convolution reads its own features, or its own part of the batch", () => {
  const kernel = array("f32", [10, 100], [2, 1]);
  const root = "f32[1,2] convolution(a, b), dim_labels=bf_oi->bf";
  expect(values(`${root}, feature_group_count=2`, [counting(1, 2), kernel])).toEqual([10, 200]);
  expect(values(`${root}, batch_group_count=2`, [counting(2, 1), kernel])).toEqual([10, 200]);
});

test("batch-norm-training gives the normalised array, the mean and the variance", () => {
  const root = "(f32[2,1], f32[1], f32[1]) batch-norm-training(a, b, c), epsilon=5, feature_index=1";
  expect(values(root, [array("f32", [1, 5], [2, 1]), array("f32", [3]), array("f32", [10])])).toEqual([8, 12, 3, 4]);
});

test("cholesky clears the other triangle, and gives NaN for a matrix that is not positive definite", () => {
  const a = array("f32", [4, 99, 2, 10, 1, 0, 2, 1], [2, 2, 2]);
  expect(values("f32[2,2,2] cholesky(a), lower=true", [a])).toEqual([2, 0, 1, 3, ...new Array(4).fill(Number.NaN)]);
});

test("triangular-solve and fft reach the host routines", () => {
  const root = "f32[2,1] triangular-solve(a, b), left_side=true, lower=true, transpose_a=TRANSPOSE";
  expect(values(root, [array("f32", [2, 99, 1, 4], [2, 2]), array("f32", [4, 8], [2, 1])])).toEqual([1, 2]);
  expect(values("c64[3] fft(a), fft_type=RFFT, fft_length={4}", [counting(4)])).toEqual(closeTo([10, 0, -2, 2, -2, 0]));
});

// The known answers of Random123 for a key and a counter of zero.
test.each([
  ["rng_three_fry", [0x6b200159, 0x99ba4efe]],
  ["rng_philox", [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8]],
  ["rng_default", [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8]],
])("%s gives its published bits and advances the counter", (algorithm, bits) => {
  const root = `(u64[2], u32[${bits.length}]) rng-bit-generator(a), algorithm=${algorithm}`;
  expect(values(root, [array("u64", [0n, 0n])])).toEqual([0n, 1n, ...bits]);
});

test("a uniform rng covers its range and never gives the upper end", () => {
  const drawn = values("bf16[4000] rng(a, b), distribution=rng_uniform", [scalar("bf16", 128), scalar("bf16", 131)]);
  expect(new Set(drawn)).toEqual(new Set([128, 129, 130]));
});
