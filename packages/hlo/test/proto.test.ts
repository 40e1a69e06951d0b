import { readFileSync } from "node:fs";
import { decodeMessage, encodeMessage } from "@hloom/proto";
import { xla } from "@hloom/proto/xla";
import { hostArray } from "@hloom/shape";
import fc from "fast-check";
import { expect, test } from "vitest";
import { computationsPostOrder, parseHlo } from "../src/index.js";
import {
  decodeHloModule,
  decodeHloSnapshot,
  encodeHloModule,
  encodeHloProto,
  encodeHloSnapshot,
  looksLikeHloProto,
} from "../src/proto/index.js";
import { EVERY_OP, failure, flatten } from "./support.js";

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

const everyOp = parseHlo(EVERY_OP);
const scale = parseHlo(`HloModule scale
ENTRY main {
  x = f32[2]{0} parameter(0)
  factors = f32[2]{0} constant({2, 0.5})
  ROOT y = f32[2]{0} multiply(x, factors)
}`);
const run = { arguments: [hostArray("f32", [2], [3, 4])], result: hostArray("f32", [2], [6, 2]) };

test.each([
  ["HloModuleProto", encodeHloModule(everyOp)],
  ["HloProto", encodeHloProto(everyOp)],
  ["HloSnapshot", encodeHloSnapshot({ module: everyOp, arguments: [] })],
])("every op survives an %s", (_, bytes) => {
  expect(looksLikeHloProto(bytes)).toBe(true);
  expect(flatten(decodeHloModule(bytes))).toEqual(flatten(everyOp));
});

test("a proto that JAX wrote is the program of its text", () => {
  const module = decodeHloModule(fixture("jax-loop.pb"));
  for (const { instructions } of computationsPostOrder(module.entry)) {
    for (const instruction of instructions) instruction.metadata = undefined;
  }
  expect(flatten(module)).toEqual(flatten(parseHlo(fixture("jax-loop.hlo").toString())));
});

test.each([
  ["written now", encodeHloSnapshot({ module: scale, ...run })],
  ["saved by the first release", fixture("scale.snapshot.pb")],
])("a snapshot %s opens", (_, bytes) => {
  const { module, ...rest } = decodeHloSnapshot(bytes);
  expect(flatten(module)).toEqual(flatten(scale));
  expect(rest).toEqual(run);
});

test("a snapshot's arguments must suit the module", () => {
  expect(() => encodeHloSnapshot({ module: scale, arguments: [hostArray("s32", [], [1])] })).toThrow(
    "Argument 0 of the HloSnapshot: expected a literal of shape f32[2], got s32[]",
  );
  expect(() => decodeHloSnapshot(encodeHloProto(scale))).toThrow("Expected an HloSnapshot, found an HloProto");
});

test("a truncated file is recognised, and refused as data loss", () => {
  const bytes = encodeHloModule(scale);
  // The last two bytes are an empty list of aliases, and the first few could be anything.
  for (let length = 8; length < bytes.length - 2; length++) {
    const start = bytes.subarray(0, length);
    expect(looksLikeHloProto(start)).toBe(true);
    expect(failure(() => decodeHloModule(start)).code).toBe("DATA_LOSS");
  }
});

test.each([
  ["nothing", ""],
  ["text after blank lines", "\n\nHloModule m"],
  ["a GraphDef", "\n\x10\n\x01x\x12\x0bPlaceholder\n\x0c\n\x01y\x12\x04Relu\x1a\x01x"],
  ["a GraphDef whose first node has an input", "\n\x0c\n\x01y\x12\x04Relu\x1a\x01x"],
])("%s is not taken for HLO", (_, text) => {
  const bytes = new TextEncoder().encode(text);
  expect(looksLikeHloProto(bytes)).toBe(false);
  expect(() => decodeHloModule(bytes)).toThrow("Expected a serialized HloModuleProto, HloProto or HloSnapshot");
});

test("all unknown opcodes are listed at once, with their sources", () => {
  const proto = decodeMessage("HloModuleProto", xla.HloModuleProto, encodeHloModule(scale));
  const [, factors, y] = proto.computations[0].instructions ?? [];
  factors.opcode = "infeed";
  Object.assign(y, { opcode: "ragged-dot", metadata: { stackFrameId: 1 } });
  proto.stackFrameIndex = {
    fileNames: ["moe.py"],
    fileLocations: [{ fileNameId: 1, line: 9 }],
    stackFrames: [{ fileLocationId: 1 }],
  };
  expect(failure(() => decodeHloModule(encodeMessage(xla.HloModuleProto, proto)))).toMatchObject({
    code: "UNIMPLEMENTED",
    message: expect.stringContaining("infeed, at factors\n  ragged-dot, at y (moe.py:9)"),
  });
});

test("a damaged file decodes or fails with a HloomError", () => {
  const bytes = encodeHloModule(everyOp);
  const property = fc.property(fc.nat(bytes.length - 1), fc.nat(255), (position, byte) => {
    try {
      decodeHloModule(bytes.with(position, byte));
    } catch (error) {
      expect(error).toHaveProperty("name", "HloomError");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
