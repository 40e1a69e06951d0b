import type { Arithmetic, Comparison, Operation, Value, ValueType } from "@hloom/compiler/loop";
import { internalError } from "@hloom/status";
import { HOST_FUNCTION_NAMES } from "../device/host-functions.js";
import { type FunctionBody, PARAMETER } from "./function-body.js";
import { loaded, memoryOperand } from "./memory-access.js";
import { ELEMENTS, OP, REGISTER_BYTES, REINTERPRET, SCALAR_TYPES, SIMD, VECTOR_CONVERSIONS } from "./opcodes.js";
import {
  asLane,
  fillingLaneBytes,
  joinParts,
  laneCodes,
  type PushPart,
  packed,
  partCount,
  partsOf,
  pushLane,
  resized,
  setParts,
  shuffle,
} from "./registers.js";
import { convertScalar, EXTREMA, type Push, scalarOp } from "./scalars.js";

export interface Features {
  /** Relaxed SIMD, which fuses a multiply and an add. */
  readonly fma: boolean;
}

const isFloat = (type: ValueType): boolean => type === "f32" || type === "f64";
const isUnsignedComparison = (op: Arithmetic | Comparison): boolean => op === "ltU" || op === "leU";

function splatConstant(f: FunctionBody, bits: bigint, laneBytes: number): void {
  f.simd(SIMD.const);
  for (let at = 0; at < REGISTER_BYTES; at += laneBytes) f.code.littleEndian(bits, laneBytes);
}

/** Wasm's i64 lanes have only signed comparisons, from which the unsigned ones and the extrema are made. */
function registerOp(f: FunctionBody, op: Arithmetic | Comparison, like: Value, operands: readonly Push[]): void {
  const { ops, bytes } = laneCodes(f, like);
  const [code, extremum] = [ops[op], EXTREMA[op]];
  if (code !== undefined) {
    for (const push of operands) push();
    f.simd(code);
  } else if (extremum) {
    for (const push of operands.toReversed()) push();
    const compared = extremum.order.map((i) => operands[i]);
    registerOp(f, extremum.compare, like, compared);
    f.simd(SIMD.bitSelect);
  } else {
    const withSignFlipped = operands.map((push) => () => {
      push();
      splatConstant(f, 1n << BigInt(8 * bytes - 1), bytes);
      f.simd(SIMD.xor);
    });
    registerOp(f, op === "ltU" ? "lt" : "le", like, withSignFlipped);
  }
}

function arithmetic(f: FunctionBody, op: Arithmetic | Comparison, result: Value, args: readonly Value[]): PushPart {
  const [x, y] = args;
  const onLane = (lane: number): void => {
    const operands = args.map((arg) => () => pushLane(f, arg, lane));
    scalarOp(f, op, x.type, operands);
  };
  if (result.lanes === 1) return onLane;
  if (result.type === "bool") {
    const sizes = new Set(
      args.filter((arg) => arg.type !== "bool" || !f.uniform.has(arg)).map((arg) => laneCodes(f, arg).bytes),
    );
    if (sizes.size === 1) f.maskBytes.set(result, [...sizes][0]);
  }
  const { ops, bytes } = laneCodes(f, x.type === "bool" ? result : x);
  const shiftsByLane = op.startsWith("sh") && y.lanes > 1;
  if (shiftsByLane || !(op in ops || op in EXTREMA || isUnsignedComparison(op))) return packed(f, result, onLane);
  return (part) => {
    const operands = args.map((arg) => () => {
      partsOf(f, arg, bytes)(part);
      // A shift's count is an i32.
      if (arg.lanes === 1 && arg.type === "i64") f.op(OP.i32WrapI64);
    });
    registerOp(f, op, x, operands);
  };
}

function multiplyAdd(f: FunctionBody, result: Value, args: readonly Value[], { fma }: Features): PushPart {
  const { splat, extract, relaxedMulAdd } = laneCodes(f, result);
  const isScalar = result.lanes === 1;
  return (part) => {
    if (fma && relaxedMulAdd) {
      // Scalars go through a vector too, so that a tail rounds as the rest of its row does.
      for (const arg of args) isScalar ? f.get(arg).simd(splat) : f.get(arg, part);
      f.simd(relaxedMulAdd);
      if (isScalar) f.simd(extract).op(0);
      return;
    }
    const [x, y, addend] = args.map((arg) => () => f.get(arg, part));
    const apply = (op: Arithmetic, ...operands: Push[]): void =>
      isScalar ? scalarOp(f, op, result.type, operands) : registerOp(f, op, result, operands);
    apply("add", () => apply("mul", x, y), addend);
  };
}

function select(f: FunctionBody, result: Value, args: readonly Value[]): PushPart {
  const [condition, onTrue, onFalse] = args;
  if (result.lanes === 1) return () => f.get(onTrue).get(onFalse).get(condition).op(OP.select);
  const emit = (code: number, ...operands: Value[]): PushPart => {
    return (part) => {
      for (const operand of operands) partsOf(f, operand, laneCodes(f, result).bytes)(part);
      f.simd(code);
    };
  };
  if (f.constants.get(onFalse) === 0n) return emit(SIMD.and, onTrue, condition);
  if (f.constants.get(onTrue) === 0n) return emit(SIMD.andNot, onFalse, condition);
  return emit(SIMD.bitSelect, onTrue, onFalse, condition);
}

function convert(f: FunctionBody, from: Value, to: Value, unsigned: boolean): PushPart {
  const onLane = (lane: number): void => {
    pushLane(f, from, lane);
    convertScalar(f, from.type, to.type, unsigned);
  };
  if (to.lanes === 1) return onLane;
  const [fromBytes, toBytes] = [from, to].map((value) => laneCodes(f, value).bytes);
  const source = partsOf(f, from, fromBytes);
  if (!isFloat(from.type) && !isFloat(to.type)) return resized(f, source, to.lanes, fromBytes, toBytes, unsigned);
  const code = VECTOR_CONVERSIONS[`${from.type}>${to.type}`]?.[Number(unsigned)];
  if (code === undefined) return packed(f, to, onLane);
  // Between sizes, an instruction takes or gives the low half of a register.
  const converted: PushPart = (part) => {
    source(fromBytes < toBytes ? part >> 1 : part);
    if (fromBytes < toBytes && part & 1) shuffle(f.get(from, part >> 1), (i) => 8 + (i % 8));
    f.simd(code);
  };
  const parts = partCount(to.lanes, fromBytes);
  return fromBytes > toBytes && parts > 1 ? (part) => joinParts(f, converted, parts, part, 8) : converted;
}

function any(f: FunctionBody, mask: Value): void {
  const bytes = fillingLaneBytes(mask.lanes);
  for (let part = 0; part < partCount(mask.lanes, bytes); part++) {
    partsOf(f, mask, bytes)(part);
    if (part > 0) f.simd(SIMD.or);
  }
  f.simd(SIMD.anyTrue);
}

/** How to push each register of an operation's result. */
function resultOf(
  f: FunctionBody,
  operation: Operation,
  result: Value,
  args: readonly Value[],
  features: Features,
): PushPart {
  const [x, y] = args;
  switch (operation.op) {
    case "constant":
      return () =>
        splatConstant(f, result.type === "bool" ? -operation.bits : operation.bits, laneCodes(f, result).bytes);
    case "task":
      return () => f.indexed(OP.localGet, PARAMETER.task);
    case "bufferStart": {
      const { buffer } = operation;
      if (buffer === "scratch") return () => f.indexed(OP.localGet, PARAMETER.scratch);
      return () => memoryOperand(f.indexed(OP.localGet, PARAMETER.args).op(ELEMENTS.i32.load), 4 * buffer);
    }
    case "load":
      return loaded(f, operation.access, result, operation.splat ?? false);
    case "host":
      return () => {
        for (const arg of args) f.get(arg);
        f.indexed(OP.call, HOST_FUNCTION_NAMES.indexOf(operation.name));
      };
    case "workgroup":
    case "fromHalf":
    case "toHalf":
    case "dotBytes":
    case "permute":
      throw internalError(`Wasm has no ${operation.op}`);
    case "lane":
      return () => pushLane(f, x, operation.lane);
    case "copy":
      return x.lanes === 1 ? () => f.get(x) : partsOf(f, x, laneCodes(f, result).bytes);
    case "splat":
      return () => {
        asLane(f, result, () => f.get(x));
        f.simd(laneCodes(f, result).splat);
      };
    case "pack":
      return packed(f, result, (lane) => f.get(args[lane]));
    case "any":
      return () => any(f, x);
    case "select":
      return select(f, result, args);
    case "bitcast":
      return (part) => (x.lanes === 1 ? f.get(x).op(REINTERPRET[SCALAR_TYPES[result.type]]) : f.get(x, part));
    case "convert":
    case "convertU":
      return convert(f, x, result, operation.op === "convertU");
    case "scale":
      return f.constants.get(y) === 1n ? (part) => f.get(x, part) : arithmetic(f, "mul", result, args);
    case "advance":
      return arithmetic(f, "add", result, args);
    case "mulAdd":
      return multiplyAdd(f, result, args, features);
    default:
      return arithmetic(f, operation.op, result, args);
  }
}

export function emitLet(
  f: FunctionBody,
  operation: Operation,
  result: Value,
  args: readonly Value[],
  features: Features,
): void {
  const { op } = operation;
  if (op === "constant") f.constants.set(result, operation.bits);
  if (op === "constant" && result.lanes === 1) return;
  if (op === "constant" || op === "splat" || (op === "load" && operation.splat)) f.uniform.add(result);
  setParts(f, result, resultOf(f, operation, result, args, features));
}
