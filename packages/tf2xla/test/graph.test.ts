import { tensorflow } from "@hloom/proto/tensorflow";
import { printText } from "@hloom/proto/text";
import { hostArray } from "@hloom/shape";
import { expect, test } from "vitest";
import { OP_TABLE } from "../src/graph/op-table.js";
import {
  functionDefToGraph,
  Graph,
  graphToFunctionDef,
  type NodeDef,
  nodeDef,
  OpRegistry,
  readGraphDef,
  tensorFromProto,
  toDataType,
  XlaOpRegistry,
} from "../src/index.js";
import {
  constant,
  FLOAT,
  f32,
  failureOf,
  functionOf,
  hloFor,
  INT,
  instructionsOf,
  placeholder,
  programOf,
  run,
} from "./support.js";

const [X, Y] = [placeholder("x", "f32"), placeholder("y", "f32")];
const SUB = nodeDef("difference", "Sub", ["x", "y"], FLOAT);

test("without feeds and fetches, the placeholders feed the one node that nothing reads", async () => {
  const program = await readGraphDef({ node: [SUB, X, placeholder("unused", "string"), Y] });
  expect(program.inputs).toEqual(["x", "y"].map((name) => ({ name, dtype: "f32", shape: [], unknownRank: true })));
  expect(program.outputNames).toEqual(["difference"]);
  expect(run(program, f32(5, 7), f32(1, 2))).toEqual([f32(4, 5)]);
});

test("a feed cuts off what lies before it, even an unknown op", async () => {
  const node = [placeholder("file", "string"), nodeDef("x", "DecodeMystery", ["file"]), Y, SUB];
  const program = await readGraphDef({ node }, { feeds: ["y", "x:0"], fetches: ["difference:0", "y"] });
  expect(run(program, f32(1), f32(5))).toEqual([f32(4), f32(1)]);
});

test("text with a byte-order mark, CRLF and comments reads as clean text does", async () => {
  const text = printText("tensorflow.GraphDef", tensorflow.GraphDef, { node: [X, Y, SUB] });
  const program = await readGraphDef(`\uFEFF# a comment\n\n${text}# the end`.replaceAll("\n", "\r\n"));
  expect(run(program, f32(5), f32(1))).toEqual([f32(4)]);
});

const withAttrs = (attrs: Parameters<typeof nodeDef>[3], inputs = ["x", "y"]) => [
  X,
  Y,
  nodeDef("z", "Add", inputs, attrs),
];

test.each<[string, NodeDef[], RegExp]>([
  [
    "a junk attribute",
    withAttrs({ ...FLOAT, junk: "s32" }),
    /Node 'z' \(Add\): NodeDef mentions attr 'junk' not in Op<name=Add/,
  ],
  ["a missing attribute", withAttrs({}), /Node 'z'.*NodeDef missing attr 'T'/],
  ["a type that is not allowed", withAttrs({ T: "pred" }), /attr 'T' of pred is not in the list of allowed values/],
  [
    "an attribute of the wrong kind",
    [X, Y, { ...SUB, name: "z", attr: { T: { i: 1 } } }],
    /type 'int' when 'type' expected/,
  ],
  ["too few inputs", withAttrs(FLOAT, ["x"]), /expected 2 inputs, which do not match 1/],
  [
    "an edge of the wrong type",
    withAttrs(INT),
    /Input 0 of node z was passed f32 from .*x:0 incompatible with expected s32/,
  ],
  ["an edge to nowhere", withAttrs(FLOAT, ["x", "w"]), /Node 'z'.*Unknown input node 'w'/],
  [
    "an output that is not there",
    [constant("c", f32(1)), nodeDef("z", "Neg", ["c:1"], FLOAT)],
    /invalid output 1 of source node c/,
  ],
  ["a repeated name", [X, ...withAttrs(FLOAT)], /Node 'x' is not unique/],
  ["a cycle", [nodeDef("a", "Neg", ["z"], FLOAT), nodeDef("z", "Neg", ["a"], FLOAT)], /cycle, through nodes 'a', 'z'/],
  ["a fetch that is not there", [X, Y, SUB], /NOT_FOUND: The fetch 'z' is not a node.*'difference'/],
  [
    "a missing function",
    [nodeDef("z", "PartitionedCall", [], { Tin: [], Tout: ["f32"], f: "g" })],
    /Function 'g' is not defined/,
  ],
])("%s is named", async (_, nodes, message) => {
  expect(await failureOf(() => programOf(nodes, ["z"]))).toMatch(message);
});

test("every placeholder that lacks a feed is named", async () => {
  expect(await failureOf(() => readGraphDef({ node: [X, Y, SUB] }, { feeds: [] }))).toMatch(/not fed: 'x', 'y'/);
});

test("a graph with several ends lists them", async () => {
  const node = [X, nodeDef("a", "Neg", ["x"], FLOAT), nodeDef("b", "Abs", ["x"], FLOAT)];
  expect(await failureOf(() => readGraphDef({ node }))).toMatch(/give fetches.*'a', 'b'/);
});

test("all unsupported ops are listed at once, those in functions too", async () => {
  const inner = functionOf("inner", { a: "f32" }, [nodeDef("n", "Neg", ["a"], FLOAT)], [["n", "f32"]]);
  const nodes = [
    X,
    nodeDef("first", "Mystery", ["x"]),
    nodeDef("second", "Mystery", ["first"]),
    nodeDef("unreached", "Other", ["x"]),
    nodeDef("z", "inner", ["second"]),
  ];
  const broken = { ...inner, nodeDef: [nodeDef("n", "Riddle", ["a"])] };
  expect(await failureOf(() => programOf(nodes, ["z"], [broken]))).toBe(
    "UNIMPLEMENTED: These TensorFlow ops are not implemented:\n  Mystery, at nodes 'first', 'second'\n  Riddle, at node 'n' in function 'inner'",
  );
});

test("a user's op needs a definition and a kernel", async () => {
  const ops = new OpRegistry().register("Pick", "options:N*T -> picked:T; N:int>=1; T:type{float}; which:int=1");
  const kernels = new XlaOpRegistry().register(
    "Pick",
    (context) => context.inputList("options")[context.intAttr("which")],
  );
  const program = await readGraphDef(
    { node: [X, Y, nodeDef("z", "Pick", ["x", "y"], { ...FLOAT, N: 2 })] },
    { ops, kernels },
  );
  expect(run(program, f32(1), f32(2))).toEqual([f32(2)]);
});

test("every op that has a kernel has a definition", () => {
  const ops = new OpRegistry();
  expect(new XlaOpRegistry().opTypes().filter((op) => !ops.lookUp(op))).toEqual([]);
});

test("every definition in the table can be read", () => {
  const names = OP_TABLE.match(/^\w+/gm) ?? [];
  expect(names.map((name) => new OpRegistry().lookUp(name)?.name)).toEqual(names);
  expect(names).toContain("PrintV2");
});

test("a graph becomes a function whose edges name outputs, and a graph again", () => {
  const graph = new Graph([
    nodeDef("A", "_Arg", [], { ...FLOAT, index: 0 }),
    constant("k", hostArray("s32", [], [1])),
    nodeDef("top", "TopKV2", ["A", "k"], FLOAT),
    nodeDef("D", "_Retval", ["top:1"], { ...INT, index: 0 }),
  ]);
  const fdef = graphToFunctionDef(graph, "best");
  expect(fdef.nodeDef?.[1].input).toEqual(["a", "k:output:0"]);
  expect(fdef.ret).toEqual({ d: "top:indices:0" });
  const [{ node, index }] = functionDefToGraph(fdef).retvals[0].inputs;
  expect([node.name, index]).toEqual(["top", 1]);
});

test("a function template takes its types from the call", async () => {
  const twice = {
    signature: {
      name: "Twice",
      inputArg: [{ name: "a", typeAttr: "T" }],
      outputArg: [{ name: "b", typeAttr: "T" }],
      attr: [{ name: "T", type: "type" }],
    },
    nodeDef: [{ name: "sum", op: "AddV2", input: ["a", "a"], attr: { T: { placeholder: "T" } } }],
    ret: { b: "sum:z:0" },
  };
  expect(run(await programOf([X, nodeDef("z", "Twice", ["x"], FLOAT)], ["z"], [twice]), f32(3))).toEqual([f32(6)]);
});

test("the last value of a short list repeats", async () => {
  const tensor = { dtype: toDataType("f32"), tensorShape: { dim: [{ size: 5 }] }, floatVal: [1, 2] };
  expect(tensorFromProto(tensor)).toEqual(f32(1, 2, 2, 2, 2));
  const node = { name: "z", op: "Const", attr: { dtype: { type: tensor.dtype }, value: { tensor } } };
  expect(run(await programOf([node], ["z"]))).toEqual([f32(1, 2, 2, 2, 2)]);
});

test("a constant that claims a vast shape takes no memory", async () => {
  const tensor = { dtype: toDataType("f32"), tensorShape: { dim: [{ size: 2 ** 40 }] }, floatVal: [1] };
  const node = { name: "z", op: "Const", attr: { dtype: { type: tensor.dtype }, value: { tensor } } };
  expect(instructionsOf(hloFor(await programOf([node], ["z"]))).at(-2)?.opcode).toBe("broadcast");
  expect(await failureOf(() => tensorFromProto(tensor))).toMatch(/^RESOURCE_EXHAUSTED/);
});

test("a chain of 20,000 nodes needs no deep stack", async () => {
  const chain = Array.from({ length: 20_000 }, (_, i) => nodeDef(`n${i + 1}`, "Neg", [`n${i}`], FLOAT)).reverse();
  expect(run(await programOf([...chain, placeholder("n0", "f32")], ["n20000"]), f32(3))).toEqual([f32(3)]);
});
