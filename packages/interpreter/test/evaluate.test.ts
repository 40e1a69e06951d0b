import { parseHlo } from "@hloom/hlo";
import type { HostRoutine } from "@hloom/linalg";
import type { HostArray } from "@hloom/shape";
import { expect, test } from "vitest";
import { checkSupported, evaluateInstruction, evaluateModule } from "../src/index.js";
import { array, binary, scalar, values } from "./helpers.js";

const entry = (body: string) => parseHlo(`HloModule test\nENTRY main {\n${body}\n}`);
const failure = (code: string, message: RegExp) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

test("a loop runs until its condition fails", () => {
  const callees = `small {
    x = s32[] parameter(0)
    limit = s32[] constant(100)
    ROOT z = pred[] compare(x, limit), direction=LT
  }
  twice {
    x = s32[] parameter(0)
    ROOT z = s32[] add(x, x)
  }`;
  expect(values("s32[] while(a), condition=small, body=twice", [scalar("s32", 3)], callees)).toEqual([192]);
});

test("a branch index that is out of range takes the last branch", () => {
  const callees = ["negate", "sign"]
    .map((op) => `do_${op} {\nx = s32[] parameter(0)\nROOT z = s32[] ${op}(x)\n}`)
    .join("\n");
  const root = "s32[] conditional(a, b, b), branch_computations={do_negate, do_sign}";
  expect([0, 1, -1, 2].flatMap((i) => values(root, [scalar("s32", i), scalar("s32", 5)], callees))).toEqual([
    -5, 1, 1, 1,
  ]);
});

test("a collective over one replica is the identity, and one over two is refused", () => {
  const add = binary("add", "f32", "f32[] add(x, y)");
  const reduceOver = (groups: string) =>
    values(`f32[1] all-reduce(a), replica_groups=${groups}, to_apply=add`, [array("f32", [3])], add);
  expect(reduceOver("{{0}}")).toEqual([3]);
  expect(() => reduceOver("{{0,1}}")).toThrow(failure("UNIMPLEMENTED", /all-reduce over more than one device/));
});

test("a token is the empty tuple", () => {
  expect(evaluateModule(entry("ROOT t = token[] after-all()"), [])).toEqual([]);
});

test("the result shares no memory with the arguments", () => {
  const argument = array("f32", [1, 2]);
  (evaluateModule(entry("ROOT x = f32[2] parameter(0)"), [argument]) as HostArray).data.fill(0 as never);
  expect(argument).toEqual(array("f32", [1, 2]));
});

test.each<[HostArray[], RegExp]>([
  [[], /expected 1 arguments, got 0/],
  [[array("s32", [1, 2])], /Argument 0 \(x\): expected f32\[2\], got s32\[2\]. Convert it to f32/],
  [[{ dtype: "f32", shape: [2], data: new Float64Array(2) }], /Float32Array\(2\), got Float64Array\(2\)/],
])("a wrong argument is named", (args, message) => {
  expect(() => evaluateModule(entry("ROOT x = f32[2] parameter(0)"), args)).toThrow(
    failure("INVALID_ARGUMENT", message),
  );
});

const WITH_CUSTOM_CALLS = entry(`x = f32[2] parameter(0)
  s = f32[2] custom-call(x), custom_call_target="Sharding"
  y = f32[2] custom-call(s), custom_call_target="scale", backend_config="3", metadata={source_file="model.py" source_line=7}
  ROOT z = f32[2] custom-call(y), custom_call_target="constructor", backend_config="2"`);

test("all unknown custom calls are listed at once", () => {
  expect(() => checkSupported(WITH_CUSTOM_CALLS)).toThrow(
    failure("UNIMPLEMENTED", /"scale" at y \(model.py:7\)\n.*"constructor" at z/),
  );
});

test("a user's custom call gets its operands, results and config", () => {
  const scale: HostRoutine = ([x], [y], config) => {
    for (let i = 0; i < x.data.length; i++) y.data[i] = Number(x.data[i]) * Number(config);
  };
  const customCalls = { scale, constructor: scale };
  expect(evaluateModule(WITH_CUSTOM_CALLS, [array("f32", [1, 2])], { customCalls })).toEqual(array("f32", [6, 12]));
});

test("an error in a custom call names the instruction", () => {
  const scale = () => {
    throw new Error("no");
  };
  const run = () =>
    evaluateModule(WITH_CUSTOM_CALLS, [array("f32", [1, 2])], { customCalls: { scale, constructor: scale } });
  expect(run).toThrow(failure("INTERNAL", /^Evaluating y \(model.py:7\): no$/));
});

test("an array of 2³¹ elements is refused before anything runs, even in a branch that is not taken", () => {
  const module = parseHlo(`small { ROOT x = u8[] parameter(0) }
    large { x = u8[] parameter(0)  huge = u8[65536,32768] broadcast(x), dimensions={}  ROOT y = u8[] negate(x) }
    ENTRY main {
      yes = pred[] constant(true)
      x = u8[] constant(1)
      ROOT y = u8[] conditional(yes, x, x), true_computation=small, false_computation=large
    }`);
  expect(() => evaluateModule(module, [])).toThrow(
    failure("RESOURCE_EXHAUSTED", /huge: u8\[65536,32768\] is too large/),
  );
});

test("an array that cannot be allocated is RESOURCE_EXHAUSTED", () => {
  const module = entry("x = f32[] constant(1)\nROOT y = f32[1000000,1000000,1000] broadcast(x), dimensions={}");
  expect(() => evaluateModule(module, [])).toThrow(failure("RESOURCE_EXHAUSTED", /Evaluating y/));
});

test("one instruction can be evaluated alone", () => {
  const { root } = entry("x = s8[2] parameter(0)\nROOT y = s8[2] negate(x)").entry;
  expect(evaluateInstruction(root, [array("s8", [1, -128])])).toEqual(array("s8", [-1, -128]));
});
