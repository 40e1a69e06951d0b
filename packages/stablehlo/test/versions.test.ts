import { expect, test } from "vitest";
import { readStableHlo } from "../src/index.js";
import { f32, failureOf, main, run, s32 } from "./programs.js";
import { mainFunction, type Op, writeBytecode } from "./write-bytecode.js";

const [VECTOR, SCALAR] = ["tensor<2xf32>", "tensor<f32>"];
const returning = (...operands: number[]): Op => ({ name: "return_v1", operands });

/** A program of one op, from a vector to a vector. */
const unary = (version: string, op: Op) =>
  writeBytecode(version, [
    mainFunction([VECTOR], [VECTOR], [{ operands: [0], results: [VECTOR], ...op }, returning(1)]),
  ]);

const CUSTOM_CALL = {
  call_target_name: '"double"',
  has_side_effect: "true",
  backend_config: '"twice"',
  api_version: "2",
  called_computations: "[]",
  operand_layouts: "[]",
  result_layouts: "[dense<0> : tensor<1xindex>]",
  output_operand_aliases: "[]",
};
const TILED_CALL = { ...CUSTOM_CALL, result_tilings: "[[dense<2> : tensor<1xindex>]]" };

test.each([
  ["1.17.0", "custom_call_v1", CUSTOM_CALL],
  ["1.18.0", "custom_call_v2", TILED_CALL],
  ["1.99.0", "custom_call_v2", TILED_CALL],
])("in %s, %s keeps its attributes", (version, name, properties) => {
  expect(readStableHlo(unary(version, { name, properties })).toHlo().entry.root.operands[0]).toMatchObject({
    customCallTarget: "double",
    customCallHasSideEffect: true,
    backendConfig: "twice",
    apiVersion: "API_VERSION_STATUS_RETURNING",
    shape: { layout: { minorToMajor: [0] } },
  });
});

const GROUP = { replica_groups: "dense<0> : tensor<1x1xi64>", channel_id: "0" };
const SUM = {
  arguments: [SCALAR, SCALAR],
  ops: [{ name: "add_v1", operands: [0, 1], results: [SCALAR] }, returning(2)],
};
const ROOTED: Op[] = [
  { name: "collective_broadcast_v2", properties: GROUP },
  { name: "collective_reduce_v1", properties: { ...GROUP, use_global_device_ids: "false" }, region: SUM },
];

test.each(ROOTED)("on one device $name gives its operands, with fixed roots or with dynamic ones", (op) => {
  const program = (operands: number[], properties: Op["properties"]) => {
    const results = [VECTOR, SCALAR];
    const collective = { ...op, operands, results, properties: { ...op.properties, ...properties } };
    return writeBytecode("1.20.0", [
      mainFunction([...results, "tensor<2xi32>"], results, [collective, returning(3, 4)]),
    ]);
  };
  const data = [f32([1, 2]), f32([3], [])];
  expect(run(program([0, 1], { has_dynamic_root: "false" }), ...data, s32([0, 0]))).toEqual(data);
  expect(run(program([0, 1, 2], { has_dynamic_root: "true" }), ...data, s32([0, 0]))).toEqual(data);
  expect(failureOf(program([0, 1], { has_dynamic_root: "true" })).message).toContain("Expected the roots to be s32[1]");
  const pair = { has_dynamic_root: "false", replica_groups: "dense<[[0, 1]]> : tensor<1x2xi64>" };
  expect(failureOf(program([0, 1], pair)).message).toContain("this op spans devices {0,1}");
});

test("the text of 1.20 is read too", () => {
  const body = `
    %0 = "stablehlo.collective_reduce"(%a, %b) <{has_dynamic_root, replica_groups = dense<0> : tensor<1x1xi64>}> ({
    ^bb0(%x: tensor<f32>, %y: tensor<f32>):
      %sum = stablehlo.add %x, %y : tensor<f32>
      stablehlo.return %sum : tensor<f32>
    }) : (tensor<2xf32>, tensor<1xi32>) -> tensor<2xf32>
    %r, %where = chlo.top_k(%0, k = 1, is_stable = false) : tensor<2xf32> -> (tensor<1xf32>, tensor<1xi32>)`;
  expect(run(main(["2xf32", "1xi32"], "1xf32", body), f32([1, 2]), s32([0]))).toEqual([f32([2])]);
});

test.each<Op>([
  { name: "custom_call_v3", properties: TILED_CALL },
  { name: "custom_call_v3", properties: { ...TILED_CALL, zeal: "1" } },
  { name: "frobnicate_v1" },
  // MHLO has these, and they may come to VHLO with attributes that would go unread.
  { name: "erf_v1", properties: { is_complement: "true" } },
  { name: "topk_v1", properties: { k: "2", largest: "false" } },
])("a newer file that uses $name is refused by that name", (op) => {
  expect(failureOf(unary("1.21.0", op))).toMatchObject({
    code: "UNIMPLEMENTED",
    message: expect.stringMatching(new RegExp(`not implemented.*v1.21.0, newer than the 1.20.*vhlo.${op.name}`, "s")),
  });
});

test.each([
  ["return_v2", mainFunction([VECTOR], [VECTOR], [{ name: "return_v2", operands: [0] }])],
  ["func_v2", { ...mainFunction([VECTOR], [VECTOR], [returning(0)]), name: "func_v2" }],
])("so is one that uses %s", (name, func) => {
  const { code, message } = failureOf(writeBytecode("1.21.0", [func]));
  expect([code, message]).toEqual(["UNIMPLEMENTED", expect.stringContaining(`vhlo.${name}`)]);
  expect(message).toContain("newer than");
});

test.each(["memref<2xf32>", "!stablehlo.future<tensor<2xf32>>"])("a custom call that gives %s is refused", (type) => {
  const body = `%0 = stablehlo.custom_call @f() : () -> ${type}\n%r = stablehlo.negate %a : tensor<f32>`;
  expect(failureOf(main(["f32"], "f32", body))).toMatchObject({
    code: "UNIMPLEMENTED",
    message: expect.stringContaining(type),
  });
});
