import { hostArray } from "@hloom/shape";
import { expect, test } from "vitest";
import { readStableHlo } from "../src/index.js";
import { f32, failureOf, main, run, s32 } from "./programs.js";

test("a broadcast stretches and reorders dimensions", () => {
  const body = "%r = stablehlo.broadcast_in_dim %a, dims = [2, 1, 0] : (tensor<2x1x2xf32>) -> tensor<2x2x2xf32>";
  expect(run(main(["2x1x2xf32"], "2x2x2xf32", body), f32([1, 2, 3, 4], [2, 1, 2]))).toEqual([
    f32([1, 3, 1, 3, 2, 4, 2, 4], [2, 2, 2]),
  ]);
});

test("a branch in a loop sees the values around both", () => {
  const body = `
    %one = stablehlo.constant dense<1> : tensor<i32>
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %count, %r = stablehlo.while(%i = %zero, %sum = %zero) : tensor<i32>, tensor<i32>
    cond {
      %go = stablehlo.compare LT, %i, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %go : tensor<i1>
    } do {
      %term = "stablehlo.case"(%i) ({ stablehlo.return %b : tensor<i32> }, { stablehlo.return %i : tensor<i32> })
        : (tensor<i32>) -> tensor<i32>
      %next = stablehlo.add %i, %one : tensor<i32>
      %more = stablehlo.add %sum, %term : tensor<i32>
      stablehlo.return %next, %more : tensor<i32>, tensor<i32>
    }`;
  expect(run(main(["i32", "i32"], "i32", body), s32([4], []), s32([100], []))).toEqual([s32([106], [])]);
});

test("a reducer may be wider than its input", () => {
  const body = `
    %zero = stablehlo.constant dense<0> : tensor<i8>
    %r = stablehlo.reduce(%a init: %zero) across dimensions = [0] : (tensor<2xi8>, tensor<i8>) -> tensor<i32>
    reducer(%x: tensor<i32>, %y: tensor<i32>) {
      %sum = stablehlo.add %x, %y : tensor<i32>
      stablehlo.return %sum : tensor<i32>
    }`;
  expect(run(main(["2xi8"], "i32", body), hostArray("s8", [2], [100, 100]))).toEqual([s32([200], [])]);
});

test("a composite runs its decomposition, and shardings do nothing", () => {
  const body = `
    %0 = sdy.sharding_constraint %a <@mesh, [{"x"}]> : tensor<1xf32>
    %1 = stablehlo.custom_call @Sharding(%0) {mhlo.sharding = "{replicated}"} : (tensor<1xf32>) -> tensor<1xf32>
    %r = sdy.manual_computation(%1) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"}
    (%x: tensor<1xf32>) {
      %2 = stablehlo.composite "my.square" %x {decomposition = @square} : (tensor<1xf32>) -> tensor<1xf32>
      sdy.return %2 : tensor<1xf32>
    } : (tensor<1xf32>) -> tensor<1xf32>`;
  const square = main(["1xf32"], "1xf32", "%r = stablehlo.multiply %a, %a : tensor<1xf32>").replace(
    "@main",
    "private @square",
  );
  expect(run(`sdy.mesh @mesh = <["x"=1]>\n${main(["1xf32"], "1xf32", body)}${square}`, f32([3]))).toEqual([f32([9])]);
});

test("a collective over several devices is refused", () => {
  const body = `%r = "stablehlo.collective_broadcast"(%a) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}
    : (tensor<f32>) -> tensor<f32>`;
  expect(failureOf(main(["f32"], "f32", body))).toMatchObject({
    code: "UNIMPLEMENTED",
    message: expect.stringMatching(/one device/),
  });
});

test("a custom call keeps what XLA needs to run it", () => {
  const body = `%r, %info = stablehlo.custom_call @lapack_spotrf_ffi(%a) {
      mhlo.backend_config = {uplo = 76 : ui8, scale = 1.0 : f32, note = "a\\22b", sizes = array<i32: 1, 2>},
      operand_layouts = [dense<[0, 1]> : tensor<2xindex>],
      output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>],
      result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>]
    } : (tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<i32>)`;
  const { root } = readStableHlo(main(["2x2xf32"], "2x2xf32", body)).toHlo().entry;
  const columnMajor = { layout: { minorToMajor: [0, 1] } };
  expect(root.shape).not.toHaveProperty("layout");
  expect(root.operands[0]).toMatchObject({
    backendConfig: '{uplo = 76 : ui8, scale = 1.0 : f32, note = "a\\22b", sizes = array<i32: 1, 2>}',
    apiVersion: "API_VERSION_TYPED_FFI",
    operandLayoutConstraints: [columnMajor],
    outputToOperandAliasing: [{ outputIndex: [0], operandNumber: 0, operandIndex: [] }],
    shape: { elements: [columnMajor, {}] },
  });
});

test("a donated argument is aliased to its result, with tokens left out of both", () => {
  const program = readStableHlo(`
    func.func @main(%t: !stablehlo.token, %a: tensor<i32>, %b: tensor<f32> {tf.aliasing_output = 1 : i32})
        -> (!stablehlo.token, tensor<f32>, tensor<i32>) {
      return %t, %b, %a : !stablehlo.token, tensor<f32>, tensor<i32>
    }`);
  expect(program.toHlo().inputOutputAlias).toEqual([
    { outputIndex: [0], parameterNumber: 1, parameterIndex: [], kind: "may-alias" },
  ]);
});

test("a shape error names the op and its place", () => {
  const body = '%r = stablehlo.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32> loc("f.py":5:1)';
  expect(failureOf(main(["2xf32", "3xf32"], "2xf32", body)).message).toMatch(
    /^stablehlo.add at line 2 \(f.py:5\).*f32\[3\]/,
  );
});

test("recursion is refused", () => {
  const body = "%r = call @main(%a) : (tensor<f32>) -> tensor<f32>";
  expect(failureOf(main(["f32"], "f32", body)).message).toContain("@main calls itself");
});

test("a size stays known through a call, a loop and a branch", () => {
  const body = `
    %size = stablehlo.get_dimension_size %a, dim = 0 : (tensor<?xf32>) -> tensor<i32>
    %twice = call @twice(%size) : (tensor<i32>) -> tensor<i32>
    %kept = stablehlo.while(%n = %twice) : tensor<i32>
    cond {
      %never = stablehlo.constant dense<false> : tensor<i1>
      stablehlo.return %never : tensor<i1>
    } do { stablehlo.return %n : tensor<i32> }
    %r = "stablehlo.case"(%b) ({
      %shape = stablehlo.reshape %kept : (tensor<i32>) -> tensor<1xi32>
      %iota = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
      stablehlo.return %iota : tensor<?xi32>
    }) : (tensor<i32>) -> tensor<?xi32>`;
  const twice = main(["i32"], "i32", "%r = stablehlo.add %a, %a : tensor<i32>").replace("@main", "private @twice");
  expect(run(main(["?xf32", "i32"], "?xi32", body) + twice, f32([0, 0]), s32([0], []))).toEqual([s32([0, 1, 2, 3])]);
});

test("a shape that depends on an input's values is refused", () => {
  const body = "%r = stablehlo.dynamic_iota %a, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>";
  expect(failureOf(main(["1xi32"], "?xi32", body))).toMatchObject({
    code: "UNIMPLEMENTED",
    message: expect.stringMatching(/their values/),
  });
});

test("a slice of known size may start at an offset that is an input", () => {
  const body = `
    %size = stablehlo.constant dense<2> : tensor<1xi32>
    %stride = stablehlo.constant dense<1> : tensor<1xi32>
    %limit = stablehlo.add %b, %size : tensor<1xi32>
    %r = stablehlo.real_dynamic_slice %a, %b, %limit, %stride
      : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>`;
  expect(run(main(["?xf32", "1xi32"], "?xf32", body), f32([5, 6, 7, 8]), s32([1]))).toEqual([f32([6, 7])]);
});

test("an einsum sums the labels that its output lacks", () => {
  const body =
    '%r = stablehlo.einsum %a, %b, config = "ij,k->kj" : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>';
  expect(run(main(["2x2xf32", "2xf32"], "2x2xf32", body), f32([1, 2, 3, 4], [2, 2]), f32([1, 10]))).toEqual([
    f32([4, 6, 40, 60], [2, 2]),
  ]);
});
