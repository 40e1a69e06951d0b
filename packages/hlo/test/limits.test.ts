import { arrayShape, hostArray, LIMITS, type Literal, type Shape, tupleShape } from "@hloom/shape";
import { expect, test } from "vitest";
import { ComputationBuilder, type HloModule, parseHlo, printHlo, verifyModule } from "../src/index.js";
import { decodeHloModule, decodeHloSnapshot, encodeHloModule, encodeHloSnapshot } from "../src/proto/index.js";
import { failure } from "./support.js";

const lines = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");

/** `depth` computations, each of which but the first has `body`, with CALLEE for the one before it. */
const calls = (depth: number, body: string) =>
  `test { p = f32[] parameter(0)  ROOT r = pred[] constant(false) }
   c0 { ROOT p = f32[] parameter(0) }
   ${lines(depth - 1, (i) => `c${i + 1} { p = f32[] parameter(0)  ${body.replaceAll("CALLEE", `c${i}`)} }`)}`;

const tuples = (depth: number, operands: (previous: string) => string) =>
  `main { t0 = f32[2]{0} parameter(0)\n${lines(depth, (i) => `t${i + 1} = tuple(${operands(`t${i}`)})`)} }`;

function identityOf(shape: Shape): HloModule {
  const builder = new ComputationBuilder();
  return { name: "m", entry: builder.build("main", builder.parameter(0, shape)), inputOutputAlias: [] };
}

const ofRank = (rank: number) => identityOf(arrayShape("f32", Array(rank).fill(1)));

function nestedTuple(depth: number): Shape {
  let shape: Shape = arrayShape("f32");
  for (let i = 0; i < depth; i++) shape = tupleShape([shape]);
  return shape;
}

const READERS = [
  ["the verifier", verifyModule],
  ["text", (module: HloModule) => parseHlo(printHlo(module))],
  ["a proto", (module: HloModule) => decodeHloModule(encodeHloModule(module))],
] as const;

test.each(READERS)("%s takes a rank of 64 and no more", (_, read) => {
  expect(() => read(ofRank(LIMITS.rank))).not.toThrow();
  expect(failure(() => read(ofRank(LIMITS.rank + 1))).message).toMatch(/rank.* at most 64.* 65/);
});

test.each(READERS)("%s takes tuples 64 deep and no deeper", (_, read) => {
  expect(() => read(identityOf(nestedTuple(LIMITS.tupleDepth)))).not.toThrow();
  expect(() => read(identityOf(nestedTuple(LIMITS.tupleDepth + 1)))).toThrow("nest more than 64 deep");
});

test("the deepest literal fits in a snapshot", () => {
  const literal = Array.from({ length: LIMITS.tupleDepth }).reduce<Literal>(
    (inner) => [inner],
    hostArray("f32", [], [7]),
  );
  const bytes = encodeHloSnapshot({ module: identityOf(nestedTuple(LIMITS.tupleDepth)), arguments: [literal] });
  expect(decodeHloSnapshot(bytes).arguments).toEqual([literal]);
});

test("the verifier does not follow a tuple down to the end of the stack", () => {
  expect(() => verifyModule(identityOf(nestedTuple(100_000)))).toThrow("nest more than 64 deep");
});

test("an inferred tuple is held to the limits too", () => {
  expect(() => parseHlo(tuples(65, (t) => t))).toThrow("Instruction t65 in computation main: tuples nest more");
  expect(() => parseHlo(tuples(60, (t) => `${t}, ${t}`))).toThrow("at most 1000000, got 1048575");
});

test.each([
  "q = f32[] call(p), to_apply=CALLEE",
  "q = f32[] while(p), condition=test, body=CALLEE",
  "q = f32[] map(p), to_apply=CALLEE",
])("computations nest 400 deep and no deeper: %s", (body) => {
  expect(parseHlo(calls(LIMITS.callDepth, body)).entry.name).toBe("c399");
  expect(() => parseHlo(calls(LIMITS.callDepth + 1, body))).toThrow("c400: calls, loops and branches nest more");
});

test.each([
  "q = f32[] call(p), to_apply=CALLEE  r = f32[] call(q), to_apply=CALLEE",
  "q = call(p), to_apply=CALLEE  r = call(q), to_apply=CALLEE",
  "i = s32[] convert(p)  q = f32[] conditional(i, p, p), branch_computations={CALLEE, CALLEE}",
])("a program that doubles with each function is refused: %s", (body) => {
  expect(failure(() => parseHlo(calls(100, body)))).toMatchObject({
    code: "RESOURCE_EXHAUSTED",
    message: expect.stringContaining("at most 2000000 instructions once its calls are inlined"),
  });
});

test("a constant is not allocated by the size that it claims", () => {
  expect(() => parseHlo("main { c = f32[1000000,1000000] constant({{1}}) }")).toThrow("the text ends sooner");
});

test("the state of a random generator is small", () => {
  const program = `main {
    state = u64[1073741824] parameter(0)
    bits = (u64[1073741824], u32[5]) rng-bit-generator(state), algorithm=rng_philox
  }`;
  expect(() => parseHlo(program)).toThrow("the number of elements of the state to be from 0 to 1024");
});

test("an empty array may claim many rows, but not strides that overflow", () => {
  const printed = printHlo(parseHlo("main { c = f32[1000000000000,0] constant({}) }"));
  expect(printed).toContain("f32[1000000000000,0] constant({})");
  expect(() => parseHlo("main { p = f32[0,1000000000,1000000000] parameter(0) }")).toThrow("under 2^53 bytes");
});

test("a shape that was met before still takes the layout that follows it", () => {
  const { entry } = parseHlo(`main {
    a = f32[2,3] parameter(0)
    b = f32[2,3] {0,1} parameter(1)
    c = f32[2,3]{0,1:T(8,128)} parameter(2)
    d = f32[2,3] /* columns */ {0,1} parameter(3)
  }`);
  const columns = arrayShape("f32", [2, 3], { minorToMajor: [0, 1] });
  expect(entry.instructions.map(({ shape }) => shape)).toEqual([arrayShape("f32", [2, 3]), columns, columns, columns]);
});
