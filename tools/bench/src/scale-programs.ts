// Programs of any size whose results are known without running them.
import type { HostArray } from "hloom";

export interface KnownProgram {
  readonly text: string;
  readonly constants?: Record<number, HostArray>;
  readonly inputs: readonly HostArray[];
  readonly outputCount: number;
  /** Of each output. */
  readonly length: number;
  expected(output: number, element: number): number;
  readonly tolerance: number;
}

const LANES = 64;
const VECTOR = `f32[${LANES}]`;

const entry = (lines: readonly string[]): string => `ENTRY main {\n${lines.join("\n")}\n}`;
const vector = (length: number, at: (i: number) => number): HostArray => ({
  dtype: "f32",
  shape: [length],
  data: Float32Array.from({ length }, (_, i) => at(i)),
});

/** Each instruction uses the one before. The values are integers that f32 holds, and no step is forgotten. */
export function chain(instructions: number): KnownProgram {
  const steps = [
    { opcode: "add", operand: (i: number) => 4 + (i % 5), apply: (a: number, b: number) => a + b },
    { opcode: "multiply", operand: (i: number) => (i % 2 ? -1 : 1), apply: (a: number, b: number) => a * b },
    { opcode: "subtract", operand: (i: number) => i % 3, apply: (a: number, b: number) => a - b },
    { opcode: "maximum", operand: (i: number) => -i, apply: Math.max },
  ];
  const lines = [...steps.map((_, k) => `p${k} = ${VECTOR} parameter(${k})`), `v0 = ${VECTOR} negate(p0)`];
  const length = instructions - lines.length;
  for (let i = 0; i < length; i++) lines.push(`v${i + 1} = ${VECTOR} ${steps[i % 4].opcode}(v${i}, p${i % 4})`);
  const expected = (_: number, lane: number) => {
    let value = -steps[0].operand(lane);
    for (let i = 0; i < length; i++) value = steps[i % 4].apply(value, steps[i % 4].operand(lane));
    return value;
  };
  const inputs = steps.map(({ operand }) => vector(LANES, operand));
  return { text: entry(lines), inputs, outputCount: 1, length: LANES, expected, tolerance: 0 };
}

/** Branches of four instructions on one input, each an output with a factor of its own. */
export function wide(instructions: number): KnownProgram {
  const outputCount = Math.floor(instructions / 4);
  const factor = (branch: number) => Math.fround((branch + 2) / outputCount);
  const x = (lane: number) => (lane - 32) / 16;
  const branches = Array.from({ length: outputCount }, (_, i) => i);
  const lines = branches.flatMap((i) => [
    `c${i} = f32[] constant(${factor(i)})`,
    `b${i} = ${VECTOR} broadcast(c${i}), dimensions={}`,
    `m${i} = ${VECTOR} multiply(x, b${i})`,
    `t${i} = ${VECTOR} tanh(m${i})`,
  ]);
  const root = `all = (${branches.map(() => VECTOR)}) tuple(${branches.map((i) => `t${i}`)})`;
  const text = entry([`x = ${VECTOR} parameter(0)`, ...lines, root]);
  const expected = (branch: number, lane: number) => Math.tanh(x(lane) * factor(branch));
  return { text, inputs: [vector(LANES, x)], outputCount, length: LANES, expected, tolerance: 1e-6 };
}

/** A vector times each of `count` bound matrices. A weight is a row's term plus a column's, so the sums are exact. */
export function heavy(count: number, width: number): KnownProgram {
  const [x, rowTerm] = [(row: number) => row % 3, (row: number) => row % 5];
  const columnTerm = (matrix: number, column: number) => (column + 7 * matrix) % 251;
  const matrices = Array.from({ length: count }, (_, i) => i);
  const weights = (matrix: number): HostArray => {
    const data = new Float32Array(width * width);
    for (let row = 0; row < width; row++) {
      if (row >= 5) data.copyWithin(row * width, rowTerm(row) * width, (rowTerm(row) + 1) * width);
      else
        data.set(
          vector(width, (column) => rowTerm(row) + columnTerm(matrix, column)).data as Float32Array,
          row * width,
        );
    }
    return { dtype: "f32", shape: [width, width], data };
  };
  const text = entry([
    `x = f32[${width}] parameter(0)`,
    ...matrices.flatMap((i) => [
      `w${i} = f32[${width},${width}] parameter(${i + 1})`,
      `y${i} = f32[${width}] dot(x, w${i}), lhs_contracting_dims={0}, rhs_contracting_dims={0}`,
    ]),
    `all = tuple(${matrices.map((i) => `y${i}`)})`,
  ]);
  let [total, weighted] = [0, 0];
  for (let row = 0; row < width; row++) [total, weighted] = [total + x(row), weighted + x(row) * rowTerm(row)];
  return {
    text,
    constants: Object.fromEntries(matrices.map((i) => [i + 1, weights(i)])),
    inputs: [vector(width, x)],
    outputCount: count,
    length: width,
    expected: (matrix, column) => weighted + total * columnTerm(matrix, column),
    tolerance: 0,
  };
}

/** Weights, a temporary and two kernels, all cheap on a software adapter. Each `variant` has other code. */
export function layer(variant: number): KnownProgram {
  const length = 1024;
  const shape = `f32[${length}]`;
  const [x, w] = [(i: number) => i, (i: number) => i % 7];
  const text = entry([
    `x = ${shape} parameter(0)`,
    `w = ${shape} parameter(1)`,
    `product = ${shape} multiply(x, w)`,
    `root = ${shape} sqrt(product)`,
    `reversed = ${shape} reverse(root), dimensions={0}`,
    `sum = ${shape} add(root, reversed)`,
    `c = f32[] constant(${variant})`,
    `b = ${shape} broadcast(c), dimensions={}`,
    `y = ${shape} add(sum, b)`,
  ]);
  const root = (i: number) => Math.sqrt(x(i) * w(i));
  const expected = (_: number, i: number) => root(i) + root(length - 1 - i) + variant;
  const [inputs, constants] = [[vector(length, x)], { 1: vector(length, w) }];
  return { text, constants, inputs, outputCount: 1, length, expected, tolerance: 1e-3 };
}

/** StableHLO for `x · w0 · w1 · …`, with bf16 weights. */
export function layerStack(count: number, width: number, rows: number | "?"): string {
  const [x, stored, wide] = [`${rows}x${width}xf32`, ...["bf16", "f32"].map((type) => `${width}x${width}x${type}`)].map(
    (type) => `tensor<${type}>`,
  );
  const layers = [...Array(count).keys()];
  const lines = layers.flatMap((i) => [
    `%f${i} = stablehlo.convert %w${i} : (${stored}) -> ${wide}`,
    `%x${i + 1} = stablehlo.dot_general %x${i}, %f${i}, contracting_dims = [1] x [0] : (${x}, ${wide}) -> ${x}`,
  ]);
  const parameters = [`%x0: ${x} loc("x")`, ...layers.map((i) => `%w${i}: ${stored} loc("w${i}")`)];
  return `func.func @main(${parameters}) -> ${x} {\n${lines.join("\n")}\nreturn %x${count} : ${x}\n}`;
}

export function checkKnown(program: KnownProgram, outputs: readonly HostArray[]): void {
  const { outputCount, length, expected, tolerance } = program;
  if (outputs.length !== outputCount) throw new Error(`${outputs.length} outputs, not ${outputCount}`);
  for (const [output, { data }] of outputs.entries()) {
    for (let i = 0; i < length; i++) {
      const want = expected(output, i);
      if (!(Math.abs(Number(data[i]) - want) <= tolerance))
        throw new Error(`output ${output}: element ${i} is ${data[i]}, not ${want}`);
    }
  }
}
