import type { tensorflow } from "@hloom/proto/tensorflow";
import { invalidArgument, withContext } from "@hloom/status";
import {
  type AttrKind,
  type AttrKinds,
  type AttrValue,
  entryOf,
  type PlainAttr,
  readAttr,
  readListAttr,
  textOf,
  writeAttr,
} from "./attr-value.js";
import { isTypeName, type TypeName } from "./data-types.js";
import { type ArgDef, type AttrDef, type OpDef, OpRegistry, summarizeOpDef } from "./op-def.js";

export type NodeDef = tensorflow.NodeDef.$Properties;

/** An attribute can claim any number of outputs, as it cannot of inputs. */
const MAX_OUTPUTS = 2 ** 20;

/** A named argument's run of tensors among a node's inputs or outputs. */
export interface ArgRange {
  readonly arg: ArgDef;
  readonly start: number;
  readonly count: number;
}

export interface Edge {
  readonly node: Node;
  readonly index: number;
}

function checkAttr({ kind, isList, minimum, allowed }: AttrDef, name: string, attr: AttrValue): void {
  const values = isList ? readListAttr(attr, kind) : [readAttr(attr, kind)];
  const measure = isList ? values.length : Number(values[0]);
  if (minimum !== undefined && measure < minimum) {
    const what = isList ? "Length" : "Value";
    throw invalidArgument(`${what} for attr '${name}' of ${measure} must be at least minimum ${minimum}`);
  }
  for (const value of allowed ? values : []) {
    const text = value instanceof Uint8Array ? textOf(value) : String(value);
    if (allowed?.includes(text)) continue;
    throw invalidArgument(
      `Value for attr '${name}' of ${text} is not in the list of allowed values: ${allowed?.join(", ")}`,
    );
  }
}

/** A NodeDef that has been checked against its op's definition. One of an unknown op has no types. */
export class Node {
  readonly name: string;
  readonly op: string;
  readonly inputRanges: readonly ArgRange[] = [];
  readonly outputRanges: readonly ArgRange[] = [];
  readonly inputTypes: readonly TypeName[] = [];
  readonly outputTypes: readonly TypeName[] = [];
  /** The graph connects these. */
  readonly inputs: Edge[] = [];
  readonly controlInputs: Node[] = [];

  constructor(
    readonly def: NodeDef,
    readonly opDef: OpDef | undefined,
  ) {
    this.name = def.name ?? "";
    this.op = def.op ?? "";
    if (!opDef) return;
    try {
      this.#checkAttrs(opDef);
      this.inputRanges = this.#ranges(opDef.inputs);
      this.outputRanges = this.#ranges(opDef.outputs);
      const total = (ranges: readonly ArgRange[]) => ranges.reduce((sum, { count }) => sum + count, 0);
      const [expected, given] = [total(this.inputRanges), def.input?.filter((edge) => edge[0] !== "^").length ?? 0];
      if (expected !== given) {
        throw invalidArgument(
          `NodeDef expected ${expected} inputs, which do not match ${given} inputs specified; ${summarizeOpDef(opDef)}`,
        );
      }
      if (total(this.outputRanges) > MAX_OUTPUTS)
        throw invalidArgument(`expected at most ${MAX_OUTPUTS} outputs, got ${total(this.outputRanges)}`);
      this.inputTypes = this.#types(this.inputRanges);
      this.outputTypes = this.#types(this.outputRanges);
    } catch (error) {
      throw withContext(this.describe(), error, "INVALID_ARGUMENT");
    }
  }

  describe(): string {
    return `Node '${this.name}' (${this.op})`;
  }

  findAttr(name: string): AttrValue | undefined {
    return entryOf(this.def.attr, name) ?? this.opDef?.attrs.get(name)?.defaultValue;
  }

  attr<K extends AttrKind>(name: string, kind: K): AttrKinds[K] {
    return readAttr(this.#requireAttr(name), kind);
  }

  listAttr<K extends AttrKind>(name: string, kind: K): AttrKinds[K][] {
    return readListAttr(this.#requireAttr(name), kind);
  }

  #requireAttr(name: string): AttrValue {
    const attr = this.findAttr(name);
    if (!attr) throw invalidArgument(`No attr named '${name}' in NodeDef`);
    return attr;
  }

  #checkAttrs(opDef: OpDef): void {
    for (const [name, attr] of Object.entries(this.def.attr ?? {})) {
      const attrDef = opDef.attrs.get(name);
      // Names that start with an underscore are hints to TensorFlow's own passes.
      if (!attrDef && name.startsWith("_")) continue;
      if (!attrDef) throw invalidArgument(`NodeDef mentions attr '${name}' not in ${summarizeOpDef(opDef)}`);
      try {
        checkAttr(attrDef, name, attr);
      } catch (error) {
        throw withContext(`attr '${name}'`, error, "INVALID_ARGUMENT");
      }
    }
    for (const name of opDef.attrs.keys())
      if (!this.findAttr(name)) throw invalidArgument(`NodeDef missing attr '${name}' from ${summarizeOpDef(opDef)}`);
  }

  #ranges(args: readonly ArgDef[]): ArgRange[] {
    let end = 0;
    return args.map((arg) => {
      const count = arg.numberAttr ? this.attr(arg.numberAttr, "int") : this.#typesOf(arg).length;
      if (count < 0) throw invalidArgument(`Value for attr '${arg.numberAttr}' of ${count} must be at least 0`);
      end += count;
      return { arg, start: end - count, count };
    });
  }

  #typesOf({ type }: ArgDef): TypeName[] {
    const attrDef = this.opDef?.attrs.get(type);
    if (attrDef) return attrDef.isList ? this.listAttr(type, "type") : [this.attr(type, "type")];
    return [isTypeName(type) ? type : "invalid"];
  }

  #types(ranges: readonly ArgRange[]): TypeName[] {
    return ranges.flatMap(({ arg, count }) => {
      const types = this.#typesOf(arg);
      return arg.numberAttr ? new Array<TypeName>(count).fill(types[0] ?? "invalid") : types;
    });
  }
}

function guessKind(plain: PlainAttr): AttrKind {
  if (Array.isArray(plain)) return guessKind(plain[0] ?? 0);
  if (typeof plain === "number") return Number.isInteger(plain) ? "int" : "float";
  if (typeof plain === "boolean") return "bool";
  if (typeof plain === "string" || plain instanceof Uint8Array) return isTypeName(plain) ? "type" : "string";
  return plain === null ? "shape" : "tensor";
}

/**
 * Builds a NodeDef, such as `nodeDef("sum", "Add", ["x", "y"], { T: "s32" })`. Each attribute takes the type that the
 * op declares for it, or else the one that its value suggests.
 */
export function nodeDef(
  name: string,
  op: string,
  inputs: readonly string[] = [],
  attrs: Readonly<Record<string, PlainAttr>> = {},
  ops: OpRegistry = new OpRegistry(),
): NodeDef {
  const attr = Object.entries(attrs).map(([key, plain]) => {
    const { kind, isList } = ops.lookUp(op)?.attrs.get(key) ?? { kind: guessKind(plain), isList: Array.isArray(plain) };
    return [key, writeAttr(plain, kind, isList)];
  });
  return { name, op, input: [...inputs], attr: Object.fromEntries(attr) };
}
