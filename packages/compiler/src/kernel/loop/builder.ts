import { internalError } from "@hloom/status";
import { withoutDeadValues } from "./dead-values.js";
import { interleave } from "./interleave.js";
import type {
  Arithmetic,
  Block,
  Comparison,
  Conversion,
  HalfConversion,
  HostFunction,
  Induction,
  KernelBuffer,
  Lanes,
  MemoryAccess,
  MemoryType,
  Operation,
  Statement,
  Value,
  ValueType,
  WorkgroupQuery,
} from "./ir.js";
import { TYPE_BITS } from "./type-bits.js";

/** A number stands for a constant of the other operands' type. */
export type Operand = Value | number;

interface Scope {
  readonly depth: number;
  readonly statements: Statement[];
  /** The pure values defined here, by what they compute. */
  readonly known: Map<string, Value>;
  loop?: { readonly counter: Value; readonly start: Value; readonly inductions: Induction[] };
}

const newScope = (depth: number): Scope => ({ depth, statements: [], known: new Map() });
export const widest = (values: readonly Value[]): Lanes => values.reduce((most, { lanes }) => Math.max(most, lanes), 1);
const loadedType = (element: MemoryType): ValueType => (/^[su]/.test(element) ? "i32" : (element as ValueType));
const scratch = new DataView(new ArrayBuffer(8));

/** On the bits of two i32 constants. These make the shifts that take a word apart constants too. */
const FOLDS: Partial<Record<Arithmetic, (x: bigint, y: bigint) => bigint>> = {
  add: (x, y) => x + y,
  mul: (x, y) => x * y,
  minU: (x, y) => BigInt(Math.min(Number(x), Number(y))),
};

function bitsOf(type: ValueType, value: number | bigint): bigint {
  if (type === "f32") scratch.setFloat32(0, Number(value));
  else if (type === "f64") scratch.setFloat64(0, Number(value));
  else return BigInt.asUintN(TYPE_BITS[type], BigInt(value));
  return type === "f32" ? BigInt(scratch.getUint32(0)) : scratch.getBigUint64(0);
}

/**
 * Builds a kernel's body. A pure value is made once, in the outermost scope that has its operands, so templates
 * need not hoist or share anything themselves. A scalar that meets a vector is splatted.
 */
export class LoopBuilder {
  #scopes: Scope[] = [newScope(0)];
  readonly #homes: Scope[] = [];
  readonly #definitions: (Operation | undefined)[] = [];
  readonly #stableLoads = new Set<Value>();

  finish(): Block {
    return withoutDeadValues(this.#scopes[0].statements);
  }

  /** Whether `value` can still be used here. */
  isVisible(value: Value): boolean {
    const home = this.#homes[value.id];
    return this.#scopes[home.depth] === home;
  }

  depthOf(value: Value): number {
    return this.#homes[value.id].depth;
  }

  /** The bits of `value`, if it is a constant. */
  constantBits(value: Value): bigint | undefined {
    const definition = this.#definitions[value.id];
    return definition?.op === "constant" ? definition.bits : undefined;
  }

  constant(type: ValueType, value: number | bigint, lanes: Lanes = 1): Value {
    return this.constantFromBits(type, bitsOf(type, value), lanes);
  }

  constantFromBits(type: ValueType, bits: bigint, lanes: Lanes = 1): Value {
    return this.#pure({ op: "constant", bits }, `#${bits}`, [], type, lanes);
  }

  task(): Value {
    return this.#pure({ op: "task" }, "task", [], "i32", 1);
  }

  workgroup(name: WorkgroupQuery, ...args: Value[]): Value {
    const operation = { op: "workgroup", name } as const;
    // What all threads must do together stays where it is.
    return args.length > 0
      ? this.#define(this.#current, operation, args, args[0].type, 1)
      : this.#pure(operation, name, [], "i32", 1);
  }

  barrier(storage = false): void {
    this.#emit({ kind: "barrier", storage });
  }

  atomic(access: MemoryAccess, update: (current: Value) => Value): void {
    const scope = newScope(this.#scopes.length);
    const current = this.#newValue(scope, loadedType(access.element), 1);
    let next = current;
    const body = this.#nested(() => {
      next = update(current);
    }, scope);
    this.#emit({ kind: "atomic", access, current, body, next });
  }

  bufferStart(buffer: KernelBuffer): Value {
    return this.#pure({ op: "bufferStart", buffer }, `start${buffer}`, [], "ptr", 1);
  }

  op(op: Arithmetic, ...operands: Operand[]): Value {
    const values = this.#values(operands);
    const lanes = widest(values);
    const isShift = op === "shl" || op === "shr" || op === "shrU";
    if (values[0].type === "i32" && values.length === 2) {
      const [x, y] = values.map((value) => this.constantBits(value));
      if (isShift && y === 0n) return this.widen(values[0], lanes);
      const folded = x !== undefined && y !== undefined ? FOLDS[op]?.(x, y) : undefined;
      if (folded !== undefined) return this.constant("i32", folded, lanes);
    }
    const args = values.map((value, i) => (isShift && i === 1 ? value : this.widen(value, lanes)));
    return this.#pure({ op }, op, args, args[0].type, lanes);
  }

  add(a: Operand, b: Operand): Value {
    return this.op("add", a, b);
  }

  sub(a: Operand, b: Operand): Value {
    return this.op("sub", a, b);
  }

  mul(a: Operand, b: Operand): Value {
    return this.op("mul", a, b);
  }

  mulAdd(a: Operand, b: Operand, c: Operand): Value {
    return this.op("mulAdd", a, b, c);
  }

  compare(op: Comparison, a: Operand, b: Operand): Value {
    const values = this.#values([a, b]);
    const lanes = widest(values);
    return this.#pure(
      { op },
      op,
      values.map((value) => this.widen(value, lanes)),
      "bool",
      lanes,
    );
  }

  select(condition: Value, onTrue: Operand, onFalse: Operand): Value {
    const choices = this.#values([onTrue, onFalse]);
    const lanes = widest([condition, ...choices]);
    const args = [condition, ...choices].map((value) => this.widen(value, lanes));
    return this.#pure({ op: "select" }, "select", args, choices[0].type, lanes);
  }

  convert(op: Conversion, value: Value, type: ValueType): Value {
    return value.type === type ? value : this.#pure({ op }, op, [value], type, value.lanes);
  }

  dotBytes(unsigned: Value, signed: Value, sum: Value): Value {
    const lanes = widest([unsigned, signed, sum]);
    const args = [unsigned, signed, sum].map((value) => this.widen(value, lanes));
    return this.#pure({ op: "dotBytes" }, "dotBytes", args, "i32", lanes);
  }

  permute(vector: Value, positions: Value): Value {
    return this.#pure({ op: "permute" }, "permute", [vector, positions], vector.type, vector.lanes);
  }

  half(op: HalfConversion, value: Value): Value {
    return this.#pure({ op }, op, [value], op === "toHalf" ? "i32" : "f32", value.lanes);
  }

  bitcast(value: Value, type: ValueType): Value {
    return this.convert("bitcast", value, type);
  }

  host(name: HostFunction, ...args: Value[]): Value {
    return this.perLane(args, (scalars) => this.#pure({ op: "host", name }, `host.${name}`, scalars, "f64", 1));
  }

  widen(value: Value, lanes: Lanes): Value {
    if (value.lanes === lanes) return value;
    if (value.lanes > 1) throw internalError(`A vector of ${value.lanes} lanes is used as one of ${lanes}`);
    const definition = this.#definitions[value.id];
    if (definition?.op === "constant") return this.constantFromBits(value.type, definition.bits, lanes);
    if (definition?.op === "load" && this.#stableLoads.has(value) && definition.access.element === value.type) {
      return this.#pure(
        { ...definition, splat: true },
        `splat${value.id}`,
        [definition.access.address],
        value.type,
        lanes,
      );
    }
    return this.#pure({ op: "splat" }, "splat", [value], value.type, lanes);
  }

  lane(value: Value, lane: number): Value {
    return value.lanes === 1 ? value : this.#pure({ op: "lane", lane }, `lane${lane}`, [value], value.type, 1);
  }

  /** A vector of `make(0)`, `make(1)` and so on. */
  pack(lanes: Lanes, make: (lane: number) => Value): Value {
    const parts = Array.from({ length: lanes }, (_, lane) => make(lane));
    return lanes === 1 ? parts[0] : this.#pure({ op: "pack" }, "pack", parts, parts[0].type, lanes);
  }

  /** Applies a function of scalars to each lane of `args`. */
  perLane(args: readonly Value[], apply: (scalars: Value[]) => Value): Value {
    return this.pack(widest(args), (lane) => apply(args.map((arg) => this.lane(arg, lane))));
  }

  any(condition: Value): Value {
    return condition.lanes === 1 ? condition : this.#pure({ op: "any" }, "any", [condition], "bool", 1);
  }

  /** Reads memory that does not change while the address is in scope, so the read may move out of loops. */
  load(access: MemoryAccess, lanes: Lanes, type = loadedType(access.element)): Value {
    const key = `load${access.element}+${access.offset}`;
    const value = this.#pure({ op: "load", access }, key, [access.address], type, lanes);
    this.#stableLoads.add(value);
    return value;
  }

  /** Reads memory that the kernel is changing, at this very point. */
  loadNow(access: MemoryAccess, lanes: Lanes, type = loadedType(access.element)): Value {
    return this.#define(this.#current, { op: "load", access }, [access.address], type, lanes);
  }

  store(access: MemoryAccess, value: Value): void {
    this.#emit({ kind: "store", access, value });
  }

  /** A copy of `value` that belongs to this point: nothing computed from it moves above. It can be assigned to. */
  variable(value: Value): Value {
    return this.#define(this.#current, { op: "copy" }, [value], value.type, value.lanes);
  }

  /** The value that a variable has now. Operate on this, never on the variable itself. */
  read(variable: Value): Value {
    return this.variable(variable);
  }

  assign(variable: Value, value: Value): void {
    this.#emit({ kind: "assign", variable, value: this.widen(value, variable.lanes) });
  }

  if(condition: Value, onTrue: () => void, onFalse?: () => void): void {
    this.#emit({ kind: "if", condition, onTrue: this.#nested(onTrue), onFalse: onFalse ? this.#nested(onFalse) : [] });
  }

  while(test: () => Value, body: () => void): void {
    let condition = this.constant("bool", 0);
    const header = this.#nested(() => {
      condition = test();
    });
    this.#emit({ kind: "while", header, condition, body: this.#nested(body) });
  }

  /** Counts from `from` up to `to`, which it does not reach. */
  for(from: Operand, to: Operand, emitBody: (counter: Value) => void): void {
    const [start, end] = [from, to].map((bound) => (typeof bound === "number" ? this.constant("i32", bound) : bound));
    const scope = newScope(this.#scopes.length);
    const loop = { counter: this.#newValue(scope, "i32", 1), start, inductions: [] };
    scope.loop = loop;
    const body = this.#nested(() => emitBody(loop.counter), scope);
    this.#emit({ kind: "for", ...loop, counterUsed: true, end, body });
  }

  /** Adds finished code, made of `fresh` values. It has a scope of its own, so that an emitter can reuse their places. */
  embed(make: (fresh: (like: Value) => Value) => Block): void {
    const scope = newScope(this.#scopes.length);
    const onTrue = make(({ type, lanes }) => this.#newValue(scope, type, lanes));
    this.#emit({ kind: "if", condition: this.constant("bool", 1), onTrue, onFalse: [] });
  }

  /** The pointer that lies `bytes` further on. */
  advance(pointer: Value, bytes: Operand): Value {
    if (bytes === 0) return pointer;
    const args = [pointer, typeof bytes === "number" ? this.constant("offset", bytes) : bytes];
    const lanes = widest(args);
    return this.#pure(
      { op: "advance" },
      "advance",
      args.map((arg) => this.widen(arg, lanes)),
      "ptr",
      lanes,
    );
  }

  /** `base + value * factor`, for an i32 or a pointer. */
  addProduct(base: Value, value: Value, factor: number): Value {
    if (base.type === "ptr") {
      const size = this.constant("offset", factor, value.lanes);
      return this.advance(base, this.#pure({ op: "scale" }, "scale", [value, size], "offset", value.lanes));
    }
    const scaled = factor === 1 ? value : this.mul(value, factor);
    return this.constantBits(base) === 0n ? scaled : this.add(base, scaled);
  }

  /** The same, but for the counter of the current loop it is an induction, and costs one add a trip. */
  addScaled(base: Value, value: Value, factor: number): Value {
    const scope = this.#current;
    const { loop } = scope;
    if (loop?.counter !== value || base.lanes > 1 || this.depthOf(base) >= scope.depth)
      return this.addProduct(base, value, factor);
    const key = `induction${base.id}*${factor}`;
    const known = scope.known.get(key);
    if (known) return known;
    const initial = this.constantBits(loop.start) === 0n ? base : this.addProduct(base, loop.start, factor);
    const induction = { value: this.#newValue(scope, base.type, 1), initial, step: factor };
    loop.inductions.push(induction);
    scope.known.set(key, induction.value);
    return induction.value;
  }

  /** Runs `emit`, which may branch but depends on `args` alone, in the outermost scope that has them. */
  hoisted<T>(args: readonly Value[], emit: () => T): T {
    const all = this.#scopes;
    this.#scopes = all.slice(0, this.#scopeOf(args).depth + 1);
    const result = emit();
    this.#scopes = all;
    return result;
  }

  /** Maps `items` to values whose computations alternate, so that the processor overlaps their chains of dependence. */
  interleaved<T, U>(items: readonly T[], emit: (item: T) => U): U[] {
    if (items.length === 1) return [emit(items[0])];
    const { statements } = this.#current;
    const start = statements.length;
    const runs: Statement[][] = [];
    const results = items.map((item) => {
      const result = emit(item);
      runs.push(statements.splice(start));
      return result;
    });
    for (const statement of interleave(runs)) statements.push(statement);
    return results;
  }

  get #current(): Scope {
    return this.#scopes[this.#scopes.length - 1];
  }

  #nested(emit: () => void, scope = newScope(this.#scopes.length)): Block {
    this.#scopes.push(scope);
    emit();
    this.#scopes.pop();
    return scope.statements;
  }

  #values(operands: readonly Operand[]): Value[] {
    const type = operands.find((operand) => typeof operand !== "number")?.type ?? "i32";
    return operands.map((operand) => (typeof operand === "number" ? this.constant(type, operand) : operand));
  }

  #scopeOf(args: readonly Value[]): Scope {
    let depth = 0;
    for (const arg of args) depth = Math.max(depth, this.depthOf(arg));
    return this.#scopes[depth];
  }

  #pure(operation: Operation, name: string, args: readonly Value[], type: ValueType, lanes: Lanes): Value {
    const scope = this.#scopeOf(args);
    let key = `${name} ${type}x${lanes}`;
    for (const arg of args) key += ` ${arg.id}`;
    let value = scope.known.get(key);
    if (!value) {
      value = this.#define(scope, operation, args, type, lanes);
      scope.known.set(key, value);
    }
    return value;
  }

  #define(scope: Scope, operation: Operation, args: readonly Value[], type: ValueType, lanes: Lanes): Value {
    const result = this.#newValue(scope, type, lanes, operation);
    scope.statements.push({ kind: "let", result, operation, args });
    return result;
  }

  #emit(statement: Statement): void {
    this.#current.statements.push(statement);
  }

  #newValue(home: Scope, type: ValueType, lanes: Lanes, definition?: Operation): Value {
    this.#definitions.push(definition);
    return { id: this.#homes.push(home) - 1, type, lanes };
  }
}
