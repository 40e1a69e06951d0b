import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { type HostArray, hostArray, writeNpz } from "../src/index.js";
import { f32, fixturePath, folderWith, hloom, SUBTRACT } from "./support.js";

const npz = (arrays: Record<string, HostArray>) => writeNpz(new Map(Object.entries(arrays)));
const jsonOf = async (...argv: string[]) => JSON.parse((await hloom(...argv, "--json")).stdout);
const subtraction = () =>
  folderWith({ program: SUBTRACT, "x.npz": npz({ x: f32(5, Number.NaN) }), "y.npz": npz({ y: f32(1, 2) }) });

describe("--weights and --json", () => {
  test("run binds the weights, and spells what JSON lacks", async () => {
    const path = subtraction();
    expect(await jsonOf("run", path("program"), "-b", "cpu", "-w", path("y.npz"), "-i", path("x.npz"))).toEqual({
      backend: "cpu",
      outputs: [{ name: "result", dtype: "f32", shape: [2], values: [4, "NaN"] }],
    });
  });

  test("compile, inspect, bench and cache report as JSON", async () => {
    const path = subtraction();
    const saved = await jsonOf("compile", path("program"), "-w", path("y.npz"), "-o", path("saved"));
    expect(saved).toEqual({ out: path("saved"), bytes: expect.any(Number), backend: "cpu" });
    expect(await jsonOf("inspect", path("saved"))).toMatchObject({
      saved: { backend: "cpu" },
      inputs: [{ name: "x.1", dtype: "f32", shape: [2] }],
      ops: { subtract: 1 },
      cost: { flops: 2 },
    });
    const timed = await jsonOf(
      "bench",
      path("program"),
      "-b",
      "cpu",
      "-n",
      "2",
      "-w",
      path("y.npz"),
      "--cache",
      path("cache"),
    );
    expect(timed).toMatchObject({ runs: 2, threads: 1, milliseconds: { median: expect.any(Number) } });
    expect(await jsonOf("cache", "list", path("cache"))).toMatchObject({ entries: [{ program: "subtract" }] });
    expect(await jsonOf("cache", "clear", path("cache"))).toMatchObject({ removed: 1 });
  });

  test("devices reports as JSON", async () => {
    expect(await jsonOf("devices")).toMatchObject({ cpu: { cores: expect.any(Number) }, auto: expect.any(String) });
  });

  test("a failure is JSON too", async () => {
    expect(await jsonOf("run", folderWith()("nothing"))).toMatchObject({ error: { code: "NOT_FOUND" } });
  });
});

test.each(["run", "compile", "inspect", "bench", "check", "types", "cache", "devices"])(
  "%s has an example in its help",
  async (command) => {
    expect((await hloom(command, "--help")).stdout).toMatch(`Examples:\n  hloom ${command}`);
  },
);

test.each([true, false])("progress is drawn only on a terminal: %s", async (isTTY) => {
  const { isTTY: before } = process.stderr;
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  vi.stubEnv("TERM", "xterm");
  process.stderr.isTTY = isTTY;
  onTestFinished(() => {
    process.stderr.isTTY = before;
    write.mockRestore();
    vi.unstubAllEnvs();
  });
  const path = subtraction();
  await hloom("run", path("program"), "-b", "cpu", "-i", path("x.npz"), path("y.npz"));
  const drawn = write.mock.calls.map(([text]) => text);
  expect([drawn.includes("\r\x1b[KCompiling…"), drawn.at(-1)]).toEqual([isTTY, isTTY ? "\r\x1b[K" : undefined]);
});

describe("check", () => {
  /** On its third trip it sums numbers that cancel, so the order of summing shows. */
  const CANCELLING = `add { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT c = f32[] add(a, b) }
    more {
      state = (s32[], f32[3,64], f32[]) parameter(0)
      i = s32[] get-tuple-element(state), index=0
      three = s32[] constant(3)
      ROOT more = pred[] compare(i, three), direction=LT
    }
    body {
      state = (s32[], f32[3,64], f32[]) parameter(0)
      i = s32[] get-tuple-element(state), index=0
      rows = f32[3,64] get-tuple-element(state), index=1
      total = f32[] get-tuple-element(state), index=2
      start = s32[] constant(0)
      row = f32[1,64] dynamic-slice(rows, i, start), dynamic_slice_sizes={1,64}
      zero = f32[] constant(0)
      sum = f32[] reduce(row, zero), dimensions={0,1}, to_apply=add, metadata={op_name="jit(f)/sum" source_file="model.py" source_line=12}
      more = f32[] add(total, sum)
      one = s32[] constant(1)
      next = s32[] add(i, one)
      ROOT out = (s32[], f32[3,64], f32[]) tuple(next, rows, more)
    }
    ENTRY main {
      x = f32[3,64] parameter(0)
      rows = f32[3,64] negate(x)
      start = s32[] constant(0)
      zero = f32[] constant(0)
      state = (s32[], f32[3,64], f32[]) tuple(start, rows, zero)
      loop = (s32[], f32[3,64], f32[]) while(state), condition=more, body=body
      total = f32[] get-tuple-element(loop), index=2
      ROOT y = f32[] abs(total)
    }`;
  const values = Array.from({ length: 192 }, (_, i) => ({ 128: 2 ** 80, 160: -(2 ** 80) })[i] ?? 1);
  const files = () => folderWith({ program: CANCELLING, in: npz({ x: hostArray("f32", [3, 64], values) }) });

  test("backends that agree give status 0", async () => {
    const result = await hloom("check", fixturePath("tree/program.mlir"), "-w", fixturePath("tree/weights.npz"));
    expect(result).toMatchObject({ status: 0, stdout: "cpu and interpreter agree on 3 outputs." });
  });

  test("names the instruction where they part, with its source line and its trip", async () => {
    const path = files();
    const { status, stdout } = await hloom("check", path("program"), "-i", path("in"));
    expect(status).toBe(1);
    expect(stdout.split("\n")).toEqual([
      expect.stringMatching(/^result differs in 1 element/),
      "They first part at sum (model.py:12)",
      "  f32[] reduce, from jit(f)/sum",
      expect.stringMatching(/^ {2}1 element, first at \[\]: -\d+ on cpu, -31 on interpreter$/),
      "  in trip 2 of loop",
    ]);
    expect(await jsonOf("check", path("program"), "-i", path("in"))).toMatchObject({
      agree: false,
      first: { name: "sum", file: "model.py", line: 12, within: [{ name: "loop", trip: 2 }] },
    });
    expect(await hloom("check", path("program"), "-i", path("in"), "--tolerance", "1")).toMatchObject({ status: 0 });
  });
});

test("the types of a program check its calls, and its names stay text", async () => {
  const hostile = ['*/ "; process.exit(1); //', "a\nb", "__proto__", "`\\", "class", "</script>\u2028"];
  const located = (name: string) =>
    Array.from(new TextEncoder().encode(name), (byte) => `\\${byte.toString(16).padStart(2, "0")}`).join("");
  const path = folderWith({
    "package.json": '{ "type": "module" }',
    hostile: `func.func @main(${hostile.map((name, i) => `%a${i}: tensor<f32> loc("${located(name)}")`)})
      -> (tensor<f32> {jax.result_info = "${located(hostile[0])}"}) { return %a0 : tensor<f32> }`,
    "use.ts": `import type { CompiledFunction } from "hloom";
      import * as hostile from "./hostile.js";
      import { typed } from "./model.js";
      declare const compiled: CompiledFunction;
      const fn = typed(compiled);
      const inputs = { xs: [[1, 1], 2], stats: { scale: 2, shift: 0 }, key: [0, 0] } as const;
      const { y, random } = await fn.call(inputs);
      export const data: [Float32Array, null, Uint32Array] = [y.data, random[1], random[2][0].data];
      await fn.call({ ...inputs, key: (await fn.callOnDevice(inputs)).random[2][0] });
      fn.dispose();
      const out = await hostile.typed(compiled).call({ ${hostile.map((name) => `${JSON.stringify(name)}: 1`)} });
      export const first: Float32Array = out[${JSON.stringify(hostile[0])}].data;
      await fn.call({ ...inputs, stats: { scale: 2 } });
      export const wrong: Int32Array = y.data;`,
  });
  await hloom("types", fixturePath("tree/program.mlir"), "-w", fixturePath("tree/weights.npz"), "-o", path("model.ts"));
  writeFileSync(path("hostile.ts"), (await hloom("types", path("hostile"))).stdout);
  const program = ts.createProgram([path("use.ts")], {
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.NodeNext,
    customConditions: ["hloom-source"],
    types: [],
    paths: { hloom: [fileURLToPath(new URL("../src/index.ts", import.meta.url))] },
  });
  const faults = ["model.ts", "hostile.ts", "use.ts"].flatMap((name) => {
    const file = program.getSourceFile(path(name)) as ts.SourceFile;
    const found = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    return found.map(({ start = 0, code }) => `${name} TS${code} ${file.text.slice(start).split("\n")[0]}`);
  });
  expect(faults).toEqual(["use.ts TS2741 stats: { scale: 2 } });", "use.ts TS2322 wrong: Int32Array = y.data;"]);
}, 120_000);
