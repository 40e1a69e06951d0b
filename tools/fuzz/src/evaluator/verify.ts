import type {
  Block,
  Kernel,
  MemoryAccess,
  MemoryType,
  Operation,
  Statement,
  Value,
  ValueType,
} from "@hloom/compiler/loop";
import { internalError } from "@hloom/status";

type Types = readonly ValueType[];

const WORDS: Types = ["i32", "i64"];
const INTEGERS: Types = ["i8", "i16", ...WORDS];
const FLOATS: Types = ["f32", "f64"];
const NUMBERS: Types = [...INTEGERS, ...FLOATS];
const BITS: Types = ["bool", ...INTEGERS];

/** How many operands each arithmetic op and comparison has, all of one of these types. */
const SIGNATURES: Partial<Record<Operation["op"], readonly [number, Types]>> = {
  add: [2, NUMBERS],
  sub: [2, NUMBERS],
  mul: [2, ["i16", ...WORDS, ...FLOATS]],
  div: [2, [...WORDS, ...FLOATS]],
  divU: [2, WORDS],
  rem: [2, WORDS],
  remU: [2, WORDS],
  min: [2, NUMBERS],
  max: [2, NUMBERS],
  minU: [2, INTEGERS],
  maxU: [2, INTEGERS],
  pmin: [2, FLOATS],
  pmax: [2, FLOATS],
  and: [2, BITS],
  or: [2, BITS],
  xor: [2, BITS],
  not: [1, BITS],
  shl: [2, INTEGERS],
  shr: [2, INTEGERS],
  shrU: [2, INTEGERS],
  clz: [1, WORDS],
  popcnt: [1, WORDS],
  neg: [1, NUMBERS],
  abs: [1, NUMBERS],
  sqrt: [1, FLOATS],
  floor: [1, FLOATS],
  ceil: [1, FLOATS],
  trunc: [1, FLOATS],
  nearest: [1, FLOATS],
  mulAdd: [3, FLOATS],
  eq: [2, NUMBERS],
  ne: [2, NUMBERS],
  lt: [2, NUMBERS],
  le: [2, NUMBERS],
  ltU: [2, INTEGERS],
  leU: [2, INTEGERS],
};
const COMPARISONS = new Set(["eq", "ne", "lt", "le", "ltU", "leU"]);
const SAME_BITS = new Set(["i32>f32", "f32>i32", "i64>f64", "f64>i64"]);

/** The types that a load of each element may give, and that a store of it may take. */
const HELD_AS: Record<MemoryType, Types> = {
  s8: ["i8", "i32"],
  u8: ["i8", "i32"],
  s16: ["i16", "i32"],
  u16: ["i16", "i32"],
  i32: ["i32"],
  i64: ["i64"],
  f32: ["f32"],
  f64: ["f64"],
};

type Form = Pick<Value, "type" | "lanes">;

const is = (value: Form | undefined, type: ValueType, lanes = 1): boolean =>
  value?.type === type && value.lanes === lanes;
const isNarrow = ({ type }: Form): boolean => type === "i8" || type === "i16";
const formatValue = ({ id, type, lanes }: Value): string => `%${id}: ${type}x${lanes}`;

const canAccess = ({ address, element, offset }: MemoryAccess, value: Value): boolean =>
  is(address, "ptr") && Number.isInteger(offset) && offset >= 0 && HELD_AS[element].includes(value.type);

function isArithmetic(op: Operation["op"], result: Form, args: readonly Form[]): boolean {
  const [count, types] = SIGNATURES[op] ?? [0, []];
  const [x, y] = args;
  if (args.length !== count || !types.includes(x.type) || (isNarrow(x) && x.lanes === 1)) return false;
  if (!is(result, COMPARISONS.has(op) ? "bool" : x.type, x.lanes)) return false;
  if (op.startsWith("sh")) return is(y, x.type) || (is(y, x.type, x.lanes) && !isNarrow(x));
  return args.every((arg) => is(arg, x.type, x.lanes));
}

/** Whether the IR has `operation` from `args` to `result`. */
export function isWellTyped(operation: Operation, result: Value, args: readonly Value[]): boolean {
  const { type, lanes } = result;
  const takes = (...forms: (readonly [ValueType, number?])[]): boolean =>
    args.length === forms.length && forms.every((form, i) => is(args[i], ...form));
  const from = args[0]?.type;
  switch (operation.op) {
    case "constant":
      return takes() && operation.bits >= 0n;
    case "task":
      return takes() && is(result, "i32");
    case "bufferStart":
      return takes() && is(result, "ptr");
    case "workgroup":
      if (operation.name === "uniform") return takes(["i32"]) && is(result, "i32");
      return operation.name.endsWith("Add") ? takes([type]) && lanes === 1 : takes() && is(result, "i32");
    case "host":
      return [result, ...args].every((value) => is(value, "f64"));
    case "load":
      return (
        canAccess(operation.access, result) &&
        args[0] === operation.access.address &&
        (!operation.splat || (lanes > 1 && type === operation.access.element))
      );
    case "copy":
      return takes([type, lanes]);
    case "splat":
      return takes([type]) && lanes > 1;
    case "pack":
      return lanes > 1 && args.length === lanes && args.every((arg) => is(arg, type));
    case "lane":
      return lanes === 1 && from === type && args[0].lanes > Math.max(operation.lane, 1);
    case "any":
      return is(result, "bool") && from === "bool" && args[0].lanes > 1;
    case "select":
      return takes(["bool", lanes], [type, lanes], [type, lanes]);
    case "scale":
      return type === "offset" && takes(["i32", lanes], ["offset", lanes]);
    case "advance":
      return type === "ptr" && takes(["ptr", lanes], ["offset", lanes]);
    case "dotBytes":
      return type === "i32" && takes([type, lanes], [type, lanes], [type, lanes]);
    case "permute":
      return (type === "i32" || type === "f32") && lanes > 1 && takes([type, lanes], ["i32", lanes]);
    case "fromHalf":
      return type === "f32" && takes(["i32", lanes]);
    case "toHalf":
      return type === "i32" && takes(["f32", lanes]);
    case "bitcast":
      return takes([from, lanes]) && SAME_BITS.has(`${from}>${type}`);
    case "convert":
    case "convertU": {
      const isUnsigned = operation.op === "convertU";
      const types = [result, ...args].some(isNarrow) ? INTEGERS : NUMBERS;
      if (isUnsigned && FLOATS.includes(from) && FLOATS.includes(type)) return false;
      return takes([from, lanes]) && from !== type && types.includes(from) && types.includes(type);
    }
    default:
      return isArithmetic(operation.op, result, args);
  }
}

class Verifier {
  /** What made each value that is in scope. */
  #scope = new Map<Value, Operation["op"] | "statement">();
  readonly #ids = new Set<number>();

  constructor(readonly kernel: Kernel) {}

  /** `finish` sees the block's own values. */
  block(block: Block, bound: readonly Value[] = [], finish?: () => void): void {
    const outer = this.#scope;
    this.#scope = new Map(outer);
    for (const value of bound) this.#define(value, "statement");
    for (const statement of block) this.#statement(statement);
    finish?.();
    this.#scope = outer;
  }

  #require(holds: boolean, what: string, values: readonly Value[]): void {
    if (!holds) throw internalError(`Kernel ${this.kernel.name} has ${what} (${values.map(formatValue).join(", ")})`);
  }

  #define(value: Value, by: Operation["op"] | "statement"): void {
    this.#require(!this.#ids.has(value.id), "a value that is defined twice", [value]);
    this.#require(Number.isInteger(value.lanes) && value.lanes > 0, "a width that is no count", [value]);
    this.#ids.add(value.id);
    this.#scope.set(value, by);
  }

  #use(holds: boolean, what: string, ...values: Value[]): void {
    for (const value of values) this.#require(this.#scope.has(value), "a value out of its scope", [value]);
    this.#require(holds, `an ill-typed ${what}`, values);
  }

  #statement(statement: Statement): void {
    switch (statement.kind) {
      case "let": {
        const { operation, result, args } = statement;
        this.#define(result, operation.op);
        const isExact = operation.op !== "scale" || this.#scope.get(args[1]) === "constant";
        this.#use(isExact && isWellTyped(operation, result, args), operation.op, result, ...args);
        break;
      }
      case "assign": {
        const { variable, value } = statement;
        this.#use(
          this.#scope.get(variable) === "copy" && is(value, variable.type, variable.lanes),
          "assign",
          variable,
          value,
        );
        break;
      }
      case "store":
        this.#use(canAccess(statement.access, statement.value), "store", statement.access.address, statement.value);
        break;
      case "barrier":
        break;
      case "atomic": {
        const { access, current, body, next } = statement;
        const holds = canAccess(access, current) && is(next, current.type) && current.lanes === 1;
        this.block(body, [current], () => this.#use(holds, "atomic", access.address, next));
        break;
      }
      case "if":
        this.#use(is(statement.condition, "bool"), "if", statement.condition);
        this.block(statement.onTrue);
        this.block(statement.onFalse);
        break;
      case "while":
        this.block(statement.header, [], () =>
          this.#use(is(statement.condition, "bool"), "while", statement.condition),
        );
        this.block(statement.body);
        break;
      case "for": {
        const { counter, counterUsed, start, end, inductions, body } = statement;
        this.#use(
          [counter, start, end].every((value) => is(value, "i32")),
          "for",
          start,
          end,
        );
        for (const { value, initial } of inductions)
          this.#use((is(value, "i32") || is(value, "ptr")) && is(initial, value.type), "induction", initial);
        this.block(body, [...(counterUsed ? [counter] : []), ...inductions.map(({ value }) => value)]);
      }
    }
  }
}

/** Throws unless every value is in scope where it is used, with the type and the width that its use needs. */
export const verifyKernel = (kernel: Kernel): void => new Verifier(kernel).block(kernel.body);
