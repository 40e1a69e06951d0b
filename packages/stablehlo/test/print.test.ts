import { parseHlo } from "@hloom/hlo";
import { evaluateModule } from "@hloom/interpreter";
import { flattenLiteral, hostArray } from "@hloom/shape";
import { expect, test } from "vitest";
import { EVERY_OP } from "../../hlo/test/support.js";
import { readStableHlo } from "../src/index.js";
import { printStableHlo } from "../src/print.js";

const roundTrip = (text: string) => readStableHlo(printStableHlo(parseHlo(text)));

test("every op is written in a form that is read back", () => {
  // The reader takes one device, and StableHLO has no bitcast between widths.
  const unread = /^ {2}(gathered|exchanged|permuted|shard|parts) = .*\n/gm;
  const { inputs, toHlo } = roundTrip(EVERY_OP.replace(unread, ""));
  expect(inputs.map(({ name }) => name)).toEqual(["x", "n", "image", "kernel", "square"]);
  expect(toHlo().inputOutputAlias).toMatchObject([{ outputIndex: [0], parameterNumber: 0 }]);
});

test("nested tuples, loops, branches, layouts and odd constants keep their meaning", () => {
  const text = `
    short { s = (s32[], (f32[2,3])) parameter(0)  i = s32[] get-tuple-element(s), index=0  n = s32[] constant(3)  ROOT r = pred[] compare(i, n), direction=LT }
    double {
      s = (s32[], (f32[2,3])) parameter(0)  i = s32[] get-tuple-element(s), index=0  one = s32[] constant(1)  j = s32[] add(i, one)
      t = (f32[2,3]) get-tuple-element(s), index=1  x = f32[2,3] get-tuple-element(t), index=0  y = f32[2,3] add(x, x)
      u = (f32[2,3]) tuple(y)  ROOT r = (s32[], (f32[2,3])) tuple(j, u)
    }
    minus { x = f32[2,3] parameter(0)  ROOT y = f32[2,3] negate(x) }
    same { ROOT x = f32[2,3] parameter(0) }
    ENTRY main {
      x = f32[2,3] parameter(0)
      no = pred[] constant(false)
      zero = s32[] constant(0)
      inner = (f32[2,3]) tuple(x)
      start = (s32[], (f32[2,3])) tuple(zero, inner)
      loop = (s32[], (f32[2,3])) while(start), condition=short, body=double
      chosen = f32[2,3] conditional(no, x, x), true_computation=same, false_computation=minus
      turned = f32[2,3]{0,1} bitcast(x)
      least = (f32[2,2], s32[2,2]) topk(x), k=2, largest=false
      odd = (f32[3], s4[2], pred[2], c64[], f32[0]) constant(({-nan, -0, inf}, {-8, 7}, {true, false}, (1, -2), {}))
      ROOT all = ((s32[], (f32[2,3])), f32[2,3], f32[2,3]{0,1}, (f32[2,2], s32[2,2]), (f32[3], s4[2], pred[2], c64[], f32[0])) tuple(loop, chosen, turned, least, odd)
    }`;
  const args = [hostArray("f32", [2, 3], [3, 1, 2, -4, 6, 5])];
  const [read, original] = [roundTrip(text).toHlo(), parseHlo(text)].map((one) =>
    flattenLiteral(evaluateModule(one, args)),
  );
  expect(read).toEqual(original);
});

test.each([
  ["Sharding", false],
  ["mhlo.erf", true],
  ["AllocateBuffer", true],
  ["mine", true],
])("the custom call %s, which keeps its operand's shape, is written: %s", (target, isWritten) => {
  const text = `ENTRY main { x = f32[2] parameter(0)  ROOT y = f32[2] custom-call(x), custom_call_target="${target}" }`;
  expect(printStableHlo(parseHlo(text)).includes(`"${target}"`)).toBe(isWritten);
});

test("names stay text", () => {
  const name = 'a") {\n"é\\';
  const module = { ...parseHlo("ENTRY main { ROOT x = f32[] parameter(0) }"), name };
  const read = readStableHlo(printStableHlo(module, { inputNames: [name], outputNames: [name] }));
  expect([read.name, read.inputs[0].name, read.outputNames[0]]).toEqual([name, name, name]);
});

test("what StableHLO cannot say is refused by name", () => {
  const module = parseHlo(
    "ENTRY main { x = f32[2] parameter(0)  ROOT y = f32[2] all-to-all(x), replica_groups={}, dimensions={0} }",
  );
  expect(() => printStableHlo(module)).toThrow(/^y: .*replica_groups/);
});
