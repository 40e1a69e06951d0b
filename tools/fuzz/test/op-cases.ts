// Each op of the loop IR on each type, as kernels that an emitter must run as the evaluator does.
import type { Arithmetic, Comparison, Kernel, MemoryType, Value, ValueType } from "@hloom/compiler/loop";
import type { Device } from "@hloom/runtime";
import { expect } from "vitest";
import { LoopBuilder } from "../../../packages/compiler/src/kernel/loop/builder.js";
import { kernelEvaluator } from "../src/evaluator/evaluate.js";
import { isWellTyped } from "../src/evaluator/verify.js";
import { Random, range } from "../src/generator/random.js";

const COUNT = 128;
const ELEMENTS = { i8: "s8", i16: "s16", i32: "i32", i64: "i64", f32: "f32", f64: "f64" } as const;
const BYTES = { s8: 1, u8: 1, s16: 2, u16: 2, i32: 4, i64: 8, f32: 4, f64: 8 } as const;
type NumberType = keyof typeof ELEMENTS;
const TYPES = Object.keys(ELEMENTS) as NumberType[];

const UNARY: Arithmetic[] = ["not", "clz", "popcnt", "neg", "abs", "sqrt", "floor", "ceil", "trunc", "nearest"];
const BINARY: Arithmetic[] = ["add", "sub", "mul", "min", "max", "minU", "maxU", "pmin", "pmax", "and", "or", "xor"];
const DIVISIONS: Arithmetic[] = ["div", "divU", "rem", "remU"];
const SHIFTS: Arithmetic[] = ["shl", "shr", "shrU"];
const COMPARISONS: Comparison[] = ["eq", "ne", "lt", "le", "ltU", "leU"];

const FLOATS = [0, -0, 1, -1, 0.5, -2.5, 3.5, 0.1, 3e9, -3e9, 5e9, 1e19, -1e19, 1e30, Number.NaN, 1 / 0, -1 / 0];
const INTEGERS = [0n, 1n, 2n, 77n, -1n, -3n, 0x1234567890abcdefn];

/** Hard values, few enough that equal ones often meet. */
function operandBytes(element: MemoryType, seed: number): Uint8Array {
  const random = new Random(seed);
  if (element === "f32" || element === "f64") {
    const values = range(COUNT).map(() => random.pick(FLOATS));
    return new Uint8Array((element === "f32" ? Float32Array : Float64Array).from(values).buffer);
  }
  const sign = 1n << BigInt(8 * BYTES[element] - 1);
  const values = range(COUNT).map(() => random.pick([...INTEGERS, sign, sign - 1n]));
  return Uint8Array.from(
    values.flatMap((value) => range(BYTES[element]).map((i) => Number((value >> BigInt(8 * i)) & 255n))),
  );
}

/** The next argument's elements for this trip; with `lanes`, that many in place of the loop's own number. */
type Read = (type: NumberType, options?: { element?: MemoryType; lanes?: number }) => Value;
type Compute = (b: LoopBuilder, read: Read) => Value;

export interface Case {
  readonly kernel: Kernel;
  readonly args: Uint8Array[];
  readonly result: MemoryType;
}

/** A loop that stores what `compute` gives to argument 0. */
export function caseOf(name: string, lanes: number, compute: Compute, stored?: MemoryType): Case {
  const b = new LoopBuilder();
  const args: Uint8Array[] = [new Uint8Array(8 * COUNT)];
  let result: MemoryType = "i32";
  b.for(0, Math.floor(COUNT / lanes), (trip) => {
    const access = (buffer: number, element: MemoryType) => {
      const address = b.addScaled(b.bufferStart(buffer), trip, lanes * BYTES[element]);
      return { buffer, element, address, offset: 0 };
    };
    const value = compute(b, (type, { element = ELEMENTS[type], lanes: count = lanes } = {}) => {
      const buffer = args.push(operandBytes(element, args.length)) - 1;
      return b.load(access(buffer, element), count, type);
    });
    const number = value.type === "bool" ? b.select(value, 1, 0) : value;
    result = stored ?? ELEMENTS[number.type as NumberType];
    b.store(access(0, result), b.widen(number, lanes));
  });
  return { kernel: { name, body: b.finish(), taskCount: 1, scratchBytes: 0 }, args, result };
}

export function casesOf(lanes: number): Case[] {
  const cases: Case[] = [];
  const add = (name: string, compute: Compute, stored?: MemoryType) => cases.push(caseOf(name, lanes, compute, stored));
  const form = (type: ValueType, count = lanes): Value => ({ id: 0, type, lanes: count });
  for (const type of TYPES) {
    const x = form(type);
    const has = (op: Arithmetic, ...args: Value[]) => isWellTyped({ op }, x, args);
    const isFloat = type.startsWith("f");
    for (const op of UNARY) if (has(op, x)) add(`${op} ${type}`, (b, read) => b.op(op, read(type)));
    for (const op of BINARY) if (has(op, x, x)) add(`${op} ${type}`, (b, read) => b.op(op, read(type), read(type)));
    for (const op of DIVISIONS.filter((each) => has(each, x, x))) {
      add(`${op} ${type}`, (b, read) => b.op(op, read(type), isFloat ? read(type) : b.op("max", read(type), 2)));
      for (const by of [1, 7, 64, 1000, 2 ** 31 - 1, -5])
        add(`${op} ${type} by ${by}`, (b, read) => b.op(op, read(type), by));
    }
    for (const by of has("mul", x, x) ? [8, 12, -1, 2 ** 40 + 3] : [])
      add(`mul ${type} by ${by}`, (b, read) => b.mul(by, read(type)));
    for (const op of SHIFTS) {
      if (has(op, x, form(type, 1))) add(`${op} ${type} by 3`, (b, read) => b.op(op, read(type), 3));
      const count = (b: LoopBuilder, read: Read, of: number) =>
        b.convert("convert", b.op("and", read("i32", { lanes: of }), 8 * BYTES[ELEMENTS[type]] - 1), type);
      if (has(op, x, form(type, 1)))
        add(`${op} ${type} by a scalar`, (b, read) => b.op(op, read(type), count(b, read, 1)));
      if (has(op, x, x)) add(`${op} ${type}`, (b, read) => b.op(op, read(type), count(b, read, lanes)));
    }
    // With exact products, so that it may be fused or not. Each operand is a load, a constant or computed.
    const small = (b: LoopBuilder, read: Read) => b.convert("convert", b.op("and", read("i32"), 2), type);
    const operands = (b: LoopBuilder, read: Read) => [read(type), b.constant(type, 0.5), small(b, read)];
    for (const [i, j, k] of isFloat ? range(27).map((n) => [n % 3, Math.floor(n / 3) % 3, Math.floor(n / 9)]) : [])
      if (i + j > 0)
        add(`mulAdd ${type} ${[i, j, k]}`, (b, read) =>
          b.mulAdd(operands(b, read)[i], operands(b, read)[j], operands(b, read)[k]),
        );
    for (const op of COMPARISONS.filter((each) => isWellTyped({ op: each }, form("bool"), [x, x])))
      add(`${op} ${type}`, (b, read) => b.compare(op, read(type), read(type)));
    for (const to of TYPES)
      for (const op of ["convert", "convertU", "bitcast"] as const)
        if (isWellTyped({ op }, form(to), [x]))
          add(`${op} ${type} to ${to}`, (b, read) => b.convert(op, read(type), to));
    if (lanes === 1) continue;

    const reversed = (b: LoopBuilder, value: Value) => b.pack(lanes, (lane) => b.lane(value, lanes - 1 - lane));
    const mask = (b: LoopBuilder, read: Read, of: NumberType = type) => b.compare("lt", read(of), read(of));
    add(`lanes of ${type}`, (b, read) => reversed(b, read(type)));
    for (const count of [2, 4, 8].filter((part) => 2 * part <= lanes))
      add(`the second ${count} lanes of ${type}`, (b, read) => {
        const whole = b.op("neg", read(type));
        const part = b.op(
          "neg",
          b.pack(count, (lane) => b.lane(whole, count + lane)),
        );
        return b.pack(lanes, (lane) => b.lane(part, lane % count));
      });
    add(`splat of ${type}`, (_, read) => read(type, { lanes: 1 }));
    add(`constant ${type}`, (b, read) => b.add(read(type), -7));
    add(`lanes of a mask of ${type}`, (b, read) => reversed(b, mask(b, read)));
    add(`any of a mask of ${type}`, (b, read) => b.any(b.compare("eq", b.add(read(type), read(type)), 2)));
    add(`none of a mask of ${type}`, (b, read) => b.any(b.op("not", b.compare("ne", read(type), 0))));
    for (const other of TYPES) {
      add(`a mask of ${type} chooses ${other}`, (b, read) => b.select(mask(b, read), read(other), read(other)));
      add(`masks of ${type} and ${other}`, (b, read) => b.op("xor", mask(b, read), mask(b, read, other)));
      add(`a variable has masks of ${type} and ${other}`, (b, read) => {
        const variable = b.variable(mask(b, read));
        b.assign(variable, b.op("and", b.op("not", b.read(variable)), mask(b, read, other)));
        return b.read(variable);
      });
    }
    add(`a scalar chooses ${type}`, (b, read) =>
      b.select(b.compare("lt", read("i32", { lanes: 1 }), 2), read(type), 0),
    );
  }
  for (const element of ["s8", "u8", "s16", "u16"] as const) {
    add(`load ${element}`, (_, read) => read("i32", { element }));
    add(`store ${element}`, (_, read) => read("i32"), element);
  }
  return cases;
}

/** Floats are compared as numbers, since a NaN's payload is free. */
const elementsOf = (element: MemoryType, { buffer }: Uint8Array): unknown[] =>
  Array.from(
    new (element === "f32" ? Float32Array : element === "f64" ? Float64Array : Uint8Array)(buffer as ArrayBuffer),
  );

export async function expectAsEvaluated(
  device: Device,
  emit: (kernels: Kernel[]) => Uint8Array,
  cases: readonly Case[],
): Promise<void> {
  const kernels = cases.map(({ kernel }) => kernel);
  const library = await device.loadKernels(
    { platform: device.platform, bytes: emit(kernels), kernels },
    { threads: 1 },
  );
  for (const [number, { kernel, args, result }] of cases.entries()) {
    const buffers = args.map((bytes) => device.allocator.allocate(bytes.length));
    for (const [i, bytes] of args.entries()) device.write(buffers[i], 0, bytes);
    const slices = args.map(({ length }, allocation) => ({ allocation, offset: 0, size: length }));
    library.launch(number, slices, buffers);
    kernelEvaluator(kernel)(args);
    const found = elementsOf(result, await device.read(buffers[0], 0, args[0].length));
    const wanted = elementsOf(result, args[0]);
    if (found.some((element, i) => !Object.is(element, wanted[i]))) expect(found, kernel.name).toEqual(wanted);
    for (const buffer of buffers) device.allocator.deallocate(buffer);
  }
  library.dispose();
}
