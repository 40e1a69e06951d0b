import { expect, test } from "vitest";
import { type HostArray, hostArray, writeNpy, writeNpz, writeSafetensors } from "../src/index.js";
import { f32, folderWith, hloom, SUBTRACT } from "./support.js";

const npz = (arrays: Record<string, HostArray>) => writeNpz(new Map(Object.entries(arrays)));
const safetensors = (arrays: Record<string, HostArray>) => writeSafetensors(new Map(Object.entries(arrays)));
const [X, Y] = [f32(5, 7), f32(1, 2)];
const X_LESS_Y = "result: f32[2]\n  [4, 5]";

const identity = (shape: string) => `ENTRY main { ROOT x.1 = ${shape} parameter(0) }`;

function run(files: Record<string, Uint8Array>, program = SUBTRACT) {
  const path = folderWith({ ...files, program });
  return hloom("run", path("program"), "--inputs", ...Object.keys(files).map(path));
}

test.each([
  ["names in a .npz", { "a.npz": npz({ y: Y, x: X }) }],
  ["names as HLO has them", { "a.npz": npz({ "y.1": Y, "x.1": X }) }],
  ["names in a .safetensors", { "a.safetensors": safetensors({ y: Y, x: X }) }],
  ["numbers", { "a.safetensors": safetensors({ arr_1: Y, arr_0: X }) }],
  ["numbers across files", { "a.npz": npz({ arr_1: Y }), "b.npz": npz({ arr_0: X }) }],
  ["the order of files that each start at arr_0", { "b.npz": npz({ arr_0: X }), "a.npz": npz({ arr_0: Y }) }],
  ["the order of .npy files", { "b.npy": writeNpy(X), "a.npy": writeNpy(Y) }],
  ["the names of .npy files", { "y.npy": writeNpy(Y), "x.npy": writeNpy(X) }],
  ["a keyword and a positional argument of savez", { "a.npz": npz({ y: Y, arr_0: X }) }],
])("arrays find their parameters by %s", async (_, files) => {
  expect(await run(files)).toEqual({ status: 0, stdout: X_LESS_Y, stderr: "" });
});

test("a path names the parameter that JAX named after a pytree's keys", async () => {
  const program = SUBTRACT.replaceAll("x.1", "params__Dense_0____kernel__.1").replaceAll(
    "y.1",
    "params__Dense_1____kernel__.1",
  );
  const files = { "w.safetensors": safetensors({ "Dense_1.kernel": Y, "Dense_0/kernel": X }) };
  expect(await run(files, program)).toEqual({ status: 0, stdout: X_LESS_Y, stderr: "" });
});

test("arr_10 comes after arr_9", async () => {
  const indices = [...Array(12).keys()];
  const program = `ENTRY main {
    ${indices.map((i) => `p${i} = f32[1] parameter(${i})`).join("\n")}
    ROOT all = f32[12] concatenate(${indices.map((i) => `p${i}`)}), dimensions={0}
  }`;
  const arrays = indices.map((i) => [`arr_${i}`, f32(i)] as const).sort(([a], [b]) => a.localeCompare(b));
  const { stdout } = await run({ "a.safetensors": writeSafetensors(new Map(arrays)) }, program);
  expect(stdout).toContain(`[${indices.join(", ")}]`);
});

test("other names in a .npz go by order, with a note", async () => {
  const { stdout, stderr } = await run({ "a.npz": npz({ left: X, right: Y }) });
  expect(stdout).toBe(X_LESS_Y);
  expect(stderr).toMatch(/matched by order.*"left" of .* -> 0 \(x.1\)/s);
});

test("other names in a .safetensors go by shape where that decides, with a note", async () => {
  const program = `ENTRY main {
    x = f32[1] parameter(0)
    y = f32[2] parameter(1)
    ROOT both = f32[3] concatenate(x, y), dimensions={0}
  }`;
  const { stdout, stderr } = await run({ "a.safetensors": safetensors({ a: f32(2, 3), b: f32(1) }) }, program);
  expect(stdout).toContain("[1, 2, 3]");
  expect(stderr).toContain("matched by shape");
});

test("an array that the program has no use for is noted, when names cover all inputs", async () => {
  const { stdout, stderr } = await run({ "a.npz": npz({ x: X, y: Y, step: f32(1) }) });
  expect(stdout).toBe(X_LESS_Y);
  expect(stderr).toMatch(/no input has the name.*"step"/s);
});

test.each([
  ["a .safetensors has other names", { "a.safetensors": safetensors({ a: X, b: Y }) }, /Cannot tell which array/],
  ["a .npz may be a dict that JAX sorted", { "a.npz": npz({ query: X, key: Y }) }, /Cannot tell which array/],
  ["savez moved a keyword to the front", { "a.npz": npz({ other: Y, arr_0: X }) }, /Cannot tell which array/],
  ["one name contradicts the order", { "y.npy": writeNpy(X), "z.npy": writeNpy(Y) }, /Cannot tell which array/],
  [
    "two arrays have one name",
    { "a.npz": npz({ x: X, y: Y }), "x.npy": writeNpy(X) },
    /Input 0 \(x.1\) is given twice/,
  ],
  ["one is missing", { "a.npz": npz({ x: X }) }, /Expected 2 inputs, got 1 array.*1 {2}y.1 {2}f32\[2\]/s],
  ["one is too many", { "a.npz": npz({ arr_0: X, arr_1: Y, arr_2: Y }) }, /got 3 arrays.*keep_unused=True/],
  [
    "a shape is wrong",
    { "a.npz": npz({ x: X, y: f32(1) }) },
    /Input 1 \(y.1\): expected f32\[2\], got f32\[1\] in "y"/,
  ],
  ["a file is cut", { "a.npz": npz({ x: X, y: Y }).subarray(0, 200) }, /DATA_LOSS: .*a.npz: .*truncated/],
  ["a file is text", { "a.csv": new TextEncoder().encode("1,2\n") }, /a.csv: Expected a .npy, .npz or .safetensors/],
])("the run is refused when %s", async (_, files, message) => {
  expect(await run(files)).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
});

test.each([
  ["f32", hostArray("f64", [2], [0.1, -2]), "[0.1, -2]"],
  ["s32", hostArray("s64", [2], [-(2n ** 31n), 2n ** 31n - 1n]), "[-2147483648, 2147483647]"],
])("numpy's default type is narrowed to %s, with a note", async (dtype, array, printed) => {
  const { stdout, stderr } = await run({ "x.npy": writeNpy(array) }, identity(`${dtype}[2]`));
  expect(stdout).toBe(`result: ${dtype}[2]\n  ${printed}`);
  expect(stderr).toContain(`from ${array.dtype} to ${dtype}`);
});

test.each([
  ["s32", hostArray("s64", [2], [0n, 2n ** 31n]), "Its element 1, 2147483648, does not fit s32."],
  ["s32", hostArray("f64", [2], [1, 2]), "Convert it to s32."],
  ["f16", hostArray("f32", [2], [1, 2]), "Convert it to f16."],
])("no other conversion to %s is made (%#)", async (dtype, array, message) => {
  const result = await run({ "x.npy": writeNpy(array) }, identity(`${dtype}[2]`));
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});

test.each(["s4", "f8e5m2", "f8e4m3fn", "bf16"] as const)("numpy's anonymous bytes are read as %s", async (dtype) => {
  const { stdout } = await run({ "a.npz": npz({ arr_0: hostArray(dtype, [2], [-3, 6]) }) }, identity(`${dtype}[2]`));
  expect(stdout).toBe(`result: ${dtype}[2]\n  [-3, 6]`);
});
