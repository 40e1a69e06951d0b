import {
  type Arithmetic,
  type Comparison,
  type MemoryAccess,
  type Operation,
  type Value,
  type ValueType,
  VECTOR_LANES,
} from "@hloom/compiler";
import { internalError } from "@hloom/status";
import { HOST_FUNCTION_NAMES } from "../device/host-functions.js";
import { type FunctionBody, PARAMETER } from "./function-body.js";
import { CONVERSIONS, OP, REINTERPRET, SCALAR_LOADS, SCALAR_OPS, SCALAR_STORES, SIMD, VECTOR_OPS } from "./opcodes.js";

export interface Features {
  /** Relaxed SIMD, which fuses a multiply and an add. */
  readonly fma: boolean;
}

/** Pushes one operand. */
type Push = () => void;

function memory(f: FunctionBody, offset: number): void {
  // The alignment is only a hint, and a vector may start at any element.
  f.code.byte(0).unsigned(offset);
}

function extractLane(f: FunctionBody, type: ValueType, lane: number): void {
  f.simd(type === "f32" ? SIMD.f32ExtractLane : SIMD.i32ExtractLane).op(lane);
  if (type === "bool") f.constant("i32", 1).op(OP.i32And);
}

function pushLane(f: FunctionBody, vector: Value, lane: number): void {
  const bits = f.constants.get(vector);
  if (bits === undefined) extractLane(f.get(vector), vector.type, lane);
  else f.constant(vector.type, bits);
}

/** Pushes a scalar as a lane holds it: a true bool is all ones. */
function asLane(f: FunctionBody, type: ValueType, push: Push): void {
  if (type === "bool") f.constant("i32", 0);
  push();
  if (type === "bool") f.op(OP.i32Sub);
}

function splat(f: FunctionBody, type: ValueType, push: Push): void {
  asLane(f, type, push);
  f.simd(type === "f32" ? SIMD.f32Splat : SIMD.i32Splat);
}

function pack(f: FunctionBody, type: ValueType, pushLane: (lane: number) => void): void {
  splat(f, type, () => pushLane(0));
  for (let lane = 1; lane < VECTOR_LANES; lane++) {
    asLane(f, type, () => pushLane(lane));
    f.simd(type === "f32" ? SIMD.f32ReplaceLane : SIMD.i32ReplaceLane).op(lane);
  }
}

function scalarOp(f: FunctionBody, op: Arithmetic | Comparison, type: ValueType, [x, y]: readonly Push[]): void {
  const apply = (name: Arithmetic | Comparison, ...operands: Push[]): void => scalarOp(f, name, type, operands);
  const choose = (onTrue: Push, onFalse: Push, condition: Push): void => {
    for (const push of [onTrue, onFalse, condition]) push();
    f.op(OP.select);
  };
  const zero = (): void => void f.constant(type, 0);
  const code = SCALAR_OPS[type][op];
  if (code !== undefined) {
    x();
    y?.();
    f.op(code);
  } else if (op === "neg") apply("sub", zero, x);
  else if (op === "not") apply("xor", x, () => f.constant(type, -1));
  else if (op === "abs")
    choose(
      () => apply("neg", x),
      x,
      () => apply("lt", x, zero),
    );
  else if (op === "min" || op === "pmin" || op === "minU")
    choose(y, x, () => apply(op === "minU" ? "ltU" : "lt", y, x));
  else if (op === "max" || op === "pmax" || op === "maxU")
    choose(y, x, () => apply(op === "maxU" ? "ltU" : "lt", x, y));
  else throw internalError(`Wasm has no ${op} for ${type}`);
}

function arithmetic(f: FunctionBody, op: Arithmetic | Comparison, result: Value, args: readonly Value[]): void {
  const { type } = args[0];
  const shiftsByLane = op.startsWith("sh") && args[1].lanes > 1;
  const code = shiftsByLane ? undefined : VECTOR_OPS[type]?.[op];
  if (result.lanes === 1)
    scalarOp(
      f,
      op,
      type,
      args.map((arg) => () => f.get(arg)),
    );
  else if (code === undefined)
    pack(f, result.type, (lane) =>
      scalarOp(
        f,
        op,
        type,
        args.map((arg) => () => pushLane(f, arg, lane)),
      ),
    );
  else {
    for (const arg of args) f.get(arg);
    f.simd(code);
  }
}

function multiplyAdd(f: FunctionBody, { type, lanes }: Value, args: readonly Value[], { fma }: Features): void {
  if (fma && type === "f32") {
    // Scalars go through a vector too, so that a tail rounds as the rest of its row does.
    for (const arg of args) lanes > 1 ? f.get(arg) : splat(f, type, () => f.get(arg));
    f.simd(SIMD.relaxedMulAdd);
    if (lanes === 1) extractLane(f, type, 0);
    return;
  }
  const apply = (op: "mul" | "add") =>
    lanes > 1 ? f.simd(VECTOR_OPS[type]?.[op] as number) : f.op(SCALAR_OPS[type][op] as number);
  f.get(args[0]).get(args[1]);
  apply("mul").get(args[2]);
  apply("add");
}

function select(f: FunctionBody, [condition, onTrue, onFalse]: readonly Value[]): void {
  if (condition.lanes === 1) f.get(onTrue).get(onFalse).get(condition).op(OP.select);
  else if (f.constants.get(onFalse) === 0n) f.get(onTrue).get(condition).simd(SIMD.and);
  else if (f.constants.get(onTrue) === 0n) f.get(onFalse).get(condition).simd(SIMD.andNot);
  else f.get(onTrue).get(onFalse).get(condition).simd(SIMD.bitSelect);
}

function convert(f: FunctionBody, from: Value, to: Value, unsigned: boolean): void {
  f.get(from);
  if (to.lanes === 1) f.code.bytes(CONVERSIONS[`${from.type}>${to.type}`][Number(unsigned)]);
  else if (to.type === "f32") f.simd(unsigned ? SIMD.convertU : SIMD.convertS);
  else f.simd(unsigned ? SIMD.truncSatU : SIMD.truncSatS);
}

function load(f: FunctionBody, { element, address, offset }: MemoryAccess, lanes: number, splatted: boolean): void {
  const wide = splatted ? SIMD.load32Splat : SIMD.load;
  const vector =
    { s8: SIMD.load32Zero, u8: SIMD.load32Zero, s16: SIMD.load16x4S, u16: SIMD.load16x4U }[element as string] ?? wide;
  f.get(address);
  memory(lanes === 1 ? f.op(SCALAR_LOADS[element]) : f.simd(vector), offset);
  if (lanes > 1 && element === "s8") f.simd(SIMD.extendLow8S).simd(SIMD.extendLow16S);
  if (lanes > 1 && element === "u8") f.simd(SIMD.extendLow8U).simd(SIMD.extendLow16U);
}

export function emitStore(f: FunctionBody, { element, address, offset }: MemoryAccess, value: Value): void {
  f.get(address).get(value);
  const width = { s8: 1, u8: 1, s16: 2, u16: 2 }[element as string];
  if (value.lanes === 1) memory(f.op(SCALAR_STORES[element]), offset);
  else if (!width) memory(f.simd(SIMD.store), offset);
  else {
    // The low bytes of each lane move to the front.
    f.get(value)
      .simd(SIMD.shuffle)
      .code.bytes(Array.from({ length: 16 }, (_, i) => (4 * Math.floor(i / width) + (i % width)) % 16));
    memory(f.simd(width === 1 ? SIMD.store32Lane : SIMD.store64Lane), offset);
    f.op(0);
  }
}

/** Leaves the operation's result on the stack. */
export function emitOperation(
  f: FunctionBody,
  operation: Operation,
  result: Value,
  args: readonly Value[],
  features: Features,
): void {
  const [x] = args;
  switch (operation.op) {
    case "constant":
      f.simd(SIMD.const);
      for (let lane = 0; lane < VECTOR_LANES; lane++)
        f.code.littleEndian(result.type === "bool" ? -operation.bits : operation.bits, 4);
      break;
    case "task":
      f.indexed(OP.localGet, PARAMETER.task);
      break;
    case "bufferStart":
      if (operation.buffer === "scratch") f.indexed(OP.localGet, PARAMETER.scratch);
      else memory(f.indexed(OP.localGet, PARAMETER.args).op(SCALAR_LOADS.i32), 4 * operation.buffer);
      break;
    case "load":
      load(f, operation.access, result.lanes, operation.splat ?? false);
      break;
    case "host":
      for (const arg of args) f.get(arg);
      f.indexed(OP.call, HOST_FUNCTION_NAMES.indexOf(operation.name));
      break;
    case "workgroup":
      throw internalError("The CPU has no workgroups");
    case "lane":
      extractLane(f.get(x), x.type, operation.lane);
      break;
    case "copy":
      f.get(x);
      break;
    case "splat":
      splat(f, x.type, () => f.get(x));
      break;
    case "pack":
      pack(f, x.type, (lane) => f.get(args[lane]));
      break;
    case "any":
      f.get(x).simd(SIMD.anyTrue);
      break;
    case "select":
      select(f, args);
      break;
    case "bitcast":
      f.get(x);
      if (x.lanes === 1) f.op(REINTERPRET[result.type]);
      break;
    case "convert":
    case "convertU":
      convert(f, x, result, operation.op === "convertU");
      break;
    case "scale":
    case "advance":
      for (const arg of args) f.get(arg);
      if (result.lanes === 1) f.op(operation.op === "scale" ? OP.i32Mul : OP.i32Add);
      else f.simd(VECTOR_OPS.i32?.[operation.op === "scale" ? "mul" : "add"] as number);
      break;
    case "mulAdd":
      multiplyAdd(f, result, args, features);
      break;
    default:
      arithmetic(f, operation.op, result, args);
  }
}
