import type { Arithmetic, Comparison, Kernel, MemoryType, Value, ValueType } from "@hloom/compiler/loop";
import { describe, expect, test } from "vitest";
import { kernelEvaluator } from "../../../tools/fuzz/src/evaluator/evaluate.js";
import { isWellTyped } from "../../../tools/fuzz/src/evaluator/verify.js";
import { Random, range } from "../../../tools/fuzz/src/generator/random.js";
import { LoopBuilder } from "../../compiler/src/kernel/loop/builder.js";
import { CpuDevice } from "../src/index.js";
import { emitModule } from "../src/wasm/emit-module.js";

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

interface Case {
  readonly kernel: Kernel;
  readonly args: Uint8Array[];
  readonly result: MemoryType;
}

/** A loop that stores what `compute` gives to argument 0. */
function caseOf(name: string, lanes: number, compute: Compute, stored?: MemoryType): Case {
  const b = new LoopBuilder();
  const args: Uint8Array[] = [new Uint8Array(8 * COUNT)];
  let result: MemoryType = "i32";
  b.for(0, COUNT / lanes, (trip) => {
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

function casesOf(lanes: number): Case[] {
  const cases: Case[] = [];
  const add = (name: string, compute: Compute, stored?: MemoryType) => cases.push(caseOf(name, lanes, compute, stored));
  const form = (type: ValueType, count = lanes): Value => ({ id: 0, type, lanes: count });
  for (const type of TYPES) {
    const x = form(type);
    const has = (op: Arithmetic, ...args: Value[]) => isWellTyped({ op }, x, args);
    const isFloat = type.startsWith("f");
    for (const op of UNARY) if (has(op, x)) add(`${op} ${type}`, (b, read) => b.op(op, read(type)));
    for (const op of BINARY) if (has(op, x, x)) add(`${op} ${type}`, (b, read) => b.op(op, read(type), read(type)));
    for (const op of DIVISIONS.filter((each) => has(each, x, x)))
      add(`${op} ${type}`, (b, read) => b.op(op, read(type), isFloat ? read(type) : b.op("max", read(type), 2)));
    for (const op of SHIFTS) {
      if (has(op, x, form(type, 1))) add(`${op} ${type} by 3`, (b, read) => b.op(op, read(type), 3));
      if (has(op, x, x)) add(`${op} ${type}`, (b, read) => b.op(op, read(type), b.op("and", read(type), 31)));
    }
    if (isFloat) add(`mulAdd ${type}`, (b, read) => b.mulAdd(read(type), read(type), read(type)));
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

describe("the Wasm emitter gives what the IR means, for every op on every type", () => {
  const device = new CpuDevice();

  test.each([1, 2, 4, 8, 16, 32])("in %i lanes", async (lanes) => {
    const cases = casesOf(lanes);
    const kernels = cases.map(({ kernel }) => kernel);
    const code = { platform: device.platform, bytes: emitModule(kernels, { fma: false }), kernels };
    const library = await device.loadKernels(code, { threads: 1 });
    for (const [number, { kernel, args, result }] of cases.entries()) {
      const buffers = args.map((bytes) => device.allocator.allocate(bytes.length));
      for (const [i, bytes] of args.entries()) device.write(buffers[i], 0, bytes);
      const slices = args.map(({ length }, allocation) => ({ allocation, offset: 0, size: length }));
      library.launch(number, slices, buffers);
      kernelEvaluator(kernel)(args);
      expect(elementsOf(result, device.read(buffers[0], 0, args[0].length)), kernel.name).toEqual(
        elementsOf(result, args[0]),
      );
      for (const buffer of buffers) device.allocator.deallocate(buffer);
    }
    library.dispose();
    expect(cases.length).toBeGreaterThan(100);
  });
});
