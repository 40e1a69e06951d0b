import { expect, test } from "vitest";
import { decodeMessage, encodeMessage, int64ToBigInt } from "../src/index.js";
import { tensorflow } from "../src/tensorflow.js";
import { parseText, printText } from "../src/text.js";
import { xla } from "../src/xla.js";
import { xrt } from "../src/xrt.js";

const GRAPH = `node {
  name: "x"
  op: "Const"
  attr {
    key: "dtype"
    value {
      type: DT_INT64
    }
  }
  attr {
    key: "n"
    value {
      i: -9007199254740993
    }
  }
  attr {
    key: "zero"
    value {
      i: 0
    }
  }
}
`;
const parseGraph = (text: string) => parseText("tensorflow.GraphDef", tensorflow.GraphDef, text);
const printGraph = (graph: tensorflow.IGraphDef) => printText("tensorflow.GraphDef", tensorflow.GraphDef, graph);

test("a graph is printed as it was read, with all 64 bits of an integer and a zero in a oneof", () => {
  const graph = parseGraph(GRAPH);
  expect(int64ToBigInt(graph.node[0]?.attr?.n?.i ?? 0)).toBe(-9007199254740993n);
  expect(printGraph(graph)).toBe(GRAPH);
});

test("CRLF, a byte-order mark and comments change nothing", () => {
  expect(printGraph(parseGraph(`\uFEFF# a graph\r\n\r\n${GRAPH.replaceAll("\n", " # note\r\n")}`))).toBe(GRAPH);
});

test("a field that hloom does not read is passed over", () => {
  expect(parseGraph('node { name: "x" experimental_type { type_id: TFT_PRODUCT } }').node[0]?.name).toBe("x");
});

test.each([
  ["type: DT_INT64", "type: DT_JUNK", /Line 7 .*enum value expected, at `type: DT_JUNK`/],
  ["i: 0", "i: 1.5", /Line 19 .*integer value expected/],
  ['op: "Const"', 'opp: "Const"', /Line 3 .*unknown field 'opp'/],
])("an error names its line: %s as %s", (good, bad, message) => {
  expect(() => parseGraph(GRAPH.replace(good, bad))).toThrow(
    expect.objectContaining({ code: "INVALID_ARGUMENT", message: expect.stringMatching(message) }),
  );
});

test("nesting is bounded", () => {
  expect(() => parseText("xla.ShapeProto", xla.ShapeProto, "tuple_shapes {".repeat(100_000))).toThrow(/max depth/);
});

test("the floats of a literal are numbers in text, and bytes in a message", () => {
  const allocation = parseText("xrt.XLAAllocation", xrt.XLAAllocation, "value { f32s: [1, -2] }");
  expect([...encodeMessage(xrt.XLAAllocation, allocation)]).toEqual([18, 10, 66, 8, 0, 0, 128, 63, 0, 0, 0, 192]);
  expect(allocation.value).toBeInstanceOf(xla.LiteralProto);
  expect(printText("xrt.XLAAllocation", xrt.XLAAllocation, allocation)).toBe("value {\n  f32s: 1\n  f32s: -2\n}\n");
});

test("a tf2xla config has TensorFlow's field numbers", () => {
  const bytes = Uint8Array.of(10, 7, 10, 3, 10, 1, 120, 32, 3);
  const config = decodeMessage("Config", tensorflow.tf2xla.Config, bytes);
  expect(config.feed).toMatchObject([{ id: { nodeName: "x" }, type: tensorflow.DataType.DT_INT32 }]);
});
