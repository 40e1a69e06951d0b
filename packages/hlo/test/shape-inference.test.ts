import { arrayShape, formatShape } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { ComputationBuilder, inferShape, parseHlo, verifyModule } from "../src/index.js";
import { EVERY_OP, failure } from "./support.js";

/** The module of every op, with one more instruction in its entry. */
const withLine = (line: string) => parseHlo(EVERY_OP.replace("ROOT result", `it = ${line}\nROOT result`));

describe("inferShape", () => {
  test.each([
    ["abs(z)", "f32[4,6]"],
    ["fft(spectrum), fft_type=IRFFT, fft_length={7}", "f32[4,7]"],
    ["dot(half, x), lhs_contracting_dims={0}, rhs_contracting_dims={0}", "f32[6,6]"],
    ["dot(row, row)", "f32[6,6]"],
    ["reduce-window(row, zero), window={size=7}, to_apply=sum", "f32[0]"],
    ["reduce-window(row, zero), window={size=2 stride=2 pad=1_1 lhs_dilate=2 rhs_dilate=3}, to_apply=sum", "f32[5]"],
    ["slice(row), slice={[6:6]}", "f32[0]"],
    ["all-gather(row), replica_groups=[2,3]<=[3,2]T(1,0), dimensions={0}", "f32[18]"],
    ["all-to-all(row, row), replica_groups={{0,1}}", "(f32[6], f32[6])"],
    [
      "gather(x, one), offset_dims={0}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=0, slice_sizes={1,6}",
      "f32[6]",
    ],
  ])("%s is %s", (line, shape) => {
    const instruction = withLine(line).entry.instructions.at(-2);
    expect(instruction && formatShape(instruction.shape, { layouts: true })).toBe(shape);
  });

  test("a dot takes its dtype, and nothing else, from the declared shape", () => {
    const dot = { lhsBatchDims: [], rhsBatchDims: [], lhsContractingDims: [1], rhsContractingDims: [0] };
    const operands = [arrayShape("s8", [2, 3]), arrayShape("s8", [3, 4])];
    expect(inferShape({ opcode: "dot", ...dot }, operands)).toEqual(arrayShape("s8", [2, 4]));
    expect(inferShape({ opcode: "dot", ...dot }, operands, arrayShape("s32"))).toEqual(arrayShape("s32", [2, 4]));
  });

  const gather = "collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=2";
  const scatter = "inserted_window_dims={0}, scatter_dims_to_operand_dims={0}, index_vector_dim=2, to_apply=sum";
  test.each([
    ["add(x, n)", "to be f32[4,6], got s32[4,6]"],
    ["add(x)", "number of operands to be 2, got 1"],
    ["add(pair, pair)", "operand 0 to be an array"],
    ["sine(n)", "floating-point or complex"],
    ["subtract(yes, yes)", "numeric"],
    ["and(x, x)", "pred or of an integer type"],
    ["compare(n, n), direction=LT, type=TOTALORDER", "to be SIGNED, got TOTALORDER"],
    ["select(one, x, x)", "predicate to be pred[]"],
    ["clamp(row, x, x)", "lower bound"],
    ["f64[4] bitcast-convert(x)", "last dimension"],
    ["f32[23] bitcast(x)", "96 bytes"],
    ["f32[5] reshape(x)", "24 elements"],
    ["reshape(x)", "must be given"],
    ["f32[6,5] broadcast(row), dimensions={1}", "dimension 1 of the result to be 6"],
    ["transpose(x), dimensions={0,0}", "without repeats"],
    ["concatenate(x, square), dimensions={0}", "operand 1 to be f32[4,6], got f32[4,4]"],
    ["slice(row), slice={[0:7]}", "from 0 to 6, got 7"],
    ["slice(row), slice={[0:6:0]}", "stride"],
    ["pad(row, zero), padding=-4_-3", "padded size"],
    ["dynamic-slice(x, one), dynamic_slice_sizes={1,1}", "start indices to be 2"],
    ["dynamic-update-slice(square, x, one, one)", "from 0 to 4, got 6"],
    ["s32[] iota(), iota_dimension=0", "rank 0"],
    ["reduce(n, one), dimensions={0}, to_apply=sum", "reducer sum to be (s32[], s32[]), got (f32[], f32[])"],
    ["reduce(x, zero), dimensions={2}, to_apply=sum", "rank 2"],
    ["reduce-window(row, zero), window={size=2 stride=0}, to_apply=sum", "stride"],
    ["select-and-scatter(x, x, zero), window={size=2x2}, select=less, scatter=sum", "source to be f32[3,5]"],
    ["sort(x), dimensions={0}, to_apply=sum", "comparator sum to be pred[]"],
    ["topk(x), k=7", "from 0 to 6"],
    ["dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}", "contracting dimension 0"],
    ["convolution(image, kernel), window={size=3x2}, dim_labels=b01f_oi01->b01f", "input's features"],
    ["convolution(image, kernel), window={size=3x3}, dim_labels=b01f_oi01->b01f, feature_group_count=2", "kernel"],
    [`gather(x, n), offset_dims={2}, ${gather}, slice_sizes={2,6}`, "collapsed or batching"],
    [`gather(x, n), offset_dims={3}, ${gather}, slice_sizes={1,6}`, "offset_dims"],
    [`gather(x, x), offset_dims={2}, ${gather}, slice_sizes={1,6}`, "integer"],
    [`scatter(x, n, taken), update_window_dims={2}, ${scatter}`, "update 0 to be f32[4,6,6]"],
    ["fft(x), fft_type=RFFT, fft_length={5}", "to be f32[4,5]"],
    ["cholesky(x)", "square"],
    ["triangular-solve(square, x)", "operand 1 to be f32[4,4]"],
    ["get-tuple-element(pair), index=2", "from 0 to 1"],
    ["while(zero), condition=twice, body=twice", "condition twice to be pred[]"],
    ["conditional(yes, zero, zero), true_computation=twice, false_computation=finite", "branch finite to be f32[]"],
    ["call(zero, zero), to_apply=twice", "parameters"],
  ])("%s is refused", (line, reason) => {
    const { code, message } = failure(() => withLine(line));
    expect(code).toBe("INVALID_ARGUMENT");
    expect(message).toMatch(/^Instruction it in computation main: /);
    expect(message).toContain(reason);
  });
});

describe("verifyModule", () => {
  test("a wrong shape names the instruction, its source and both shapes", () => {
    expect(() => withLine('f32[6,4] negate(x), metadata={source_file="model.py" source_line=12}')).toThrow(
      "Instruction it (model.py:12) in computation main: expected the shape of negate(f32[4,6]) to be f32[4,6], got f32[6,4]",
    );
  });

  test.each([
    ["main { a = f32[] parameter(1) }", "expected 0, got 1"],
    ["main { a = f32[] parameter(0) b = f32[] parameter(0) }", "expected 1, got 0"],
    ["main { a = f32[2,3]{0,0} parameter(0) }", "layout"],
    ["main { a = f32[] parameter(0) b = f32[] call(a), to_apply=main }", "recursively"],
    ["main { a = f32[] negate(b) b = f32[] negate(a) }", "depends on itself"],
    ["HloModule m, input_output_alias={ {}: (1, {}) } main { a = f32[] parameter(0) }", "parameter 1"],
    ["HloModule m, input_output_alias={ {0}: (0, {}) } main { a = f32[] parameter(0) }", "no element {0}"],
    [
      "HloModule m, input_output_alias={ {}: (0, {}) } main { a = f32[] parameter(0) b = f64[] convert(a) }",
      "one size",
    ],
    ["HloModule m, entry_computation_layout={(s32[])->f32[]} main { a = f32[] parameter(0) }", "(f32[])->f32[]"],
  ])("%s is refused", (text, reason) => {
    expect(() => parseHlo(text)).toThrow(reason);
  });

  test("an operand must stand before its user", () => {
    const builder = new ComputationBuilder();
    const entry = builder.build("main", builder.unary("negate", builder.parameter(0, arrayShape("f32"))));
    entry.instructions.reverse();
    expect(() => verifyModule({ name: "m", entry, inputOutputAlias: [] })).toThrow("does not stand before it");
  });
});
