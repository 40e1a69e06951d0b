import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { type AttrKind, type AttrValue, isAttrKind, writeAttr } from "./attr-value.js";
import { isTypeName } from "./data-types.js";
import { OP_TABLE } from "./op-table.js";

export interface ArgDef {
  readonly name: string;
  /** An attribute that holds a type or a list of types, or else a type's name. */
  readonly type: string;
  /** The attribute that says how many tensors of that type there are. */
  readonly numberAttr?: string;
  readonly isRef?: boolean;
}

export interface AttrDef {
  readonly kind: AttrKind;
  readonly isList: boolean;
  /** Of an int, or of a list's length. */
  readonly minimum?: number;
  /** Names of types, or strings. */
  readonly allowed?: readonly string[];
  readonly defaultValue?: AttrValue;
}

export interface OpDef {
  readonly name: string;
  readonly inputs: readonly ArgDef[];
  readonly outputs: readonly ArgDef[];
  readonly attrs: ReadonlyMap<string, AttrDef>;
}

const TYPE_GROUPS = new Map([
  ["float", ["f16", "bf16", "f32", "f64"]],
  ["signed", ["s8", "s16", "s32", "s64"]],
  ["unsigned", ["u8", "u16", "u32", "u64"]],
  ["complex", ["c64", "c128"]],
  ["quantized", ["qint8", "quint8", "qint16", "quint16", "qint32"]],
]);

export function parseAttrType(type: string): Pick<AttrDef, "kind" | "isList"> {
  const element = /^list\((\w+)\)$/.exec(type)?.[1];
  const kind = element ?? type;
  if (!isAttrKind(kind)) throw invalidArgument(`expected an attribute type such as int or list(type), got '${type}'`);
  return { kind, isList: element !== undefined };
}

function parseAttr(text: string): [string, AttrDef] {
  const match = /^(\w+):\s*([\w()]+)(?:>=(-?\d+))?(?:\{(.*?)\})?(?:=(.*))?$/.exec(text.trim());
  if (!match) throw invalidArgument(`expected an attribute such as N:int>=1, got '${text}'`);
  const [, name, type, minimum, allowed, fallback] = match;
  const { kind, isList } = parseAttrType(type);
  return [
    name,
    {
      kind,
      isList,
      minimum: minimum === undefined ? undefined : Number(minimum),
      allowed: allowed?.split("|").flatMap((value) => (kind === "type" && TYPE_GROUPS.get(value)) || value),
      defaultValue: fallback === undefined ? undefined : writeAttr(JSON.parse(fallback), kind, isList),
    },
  ];
}

function parseArgs(text: string, attrs: ReadonlyMap<string, AttrDef>): ArgDef[] {
  if (text.trim() === "") return [];
  return text.split(",").map((arg) => {
    const [, name, ref, numberAttr, type] = /^(\w+):\s*(&)?(?:(\w+)\*)?(\w+)$/.exec(arg.trim()) ?? [];
    if (attrs.get(type)?.kind !== "type" && !isTypeName(type))
      throw invalidArgument(`expected an argument such as x:f32, or x:T with an attribute T, got '${arg.trim()}'`);
    return { name, type, numberAttr, isRef: ref !== undefined };
  });
}

function parseOpDef(name: string, signature: string): OpDef {
  try {
    const [args, ...attrTexts] = signature.split(";");
    const [inputs, outputs] = args.split("->");
    if (outputs === undefined) throw invalidArgument(`expected 'inputs -> outputs', got '${args}'`);
    const attrs = new Map(attrTexts.map(parseAttr));
    return { name, inputs: parseArgs(inputs, attrs), outputs: parseArgs(outputs, attrs), attrs };
  } catch (error) {
    throw withContext(`The signature of op ${name}`, error, "INVALID_ARGUMENT");
  }
}

export function summarizeOpDef({ name, inputs, outputs, attrs }: OpDef): string {
  const list = (args: readonly ArgDef[]) =>
    args.map((arg) => `${arg.name}:${arg.numberAttr ? `${arg.numberAttr}*` : ""}${arg.type}`).join(", ");
  const attrTexts = Array.from(attrs, ([key, { kind, isList }]) => `; attr=${key}:${isList ? `list(${kind})` : kind}`);
  return `Op<name=${name}; signature=${list(inputs)} -> ${list(outputs)}${attrTexts.join("")}>`;
}

/** The table's lines, each of which is parsed when it is first needed. */
let builtIn: Map<string, string | OpDef> | undefined;

function builtInOpDef(name: string): OpDef | undefined {
  builtIn ??= new Map(Array.from(OP_TABLE.matchAll(/^(\w+) :: (.*)$/gm), (line) => [line[1], line[2]]));
  const entry = builtIn.get(name);
  if (typeof entry !== "string") return entry;
  const opDef = parseOpDef(name, entry);
  builtIn.set(name, opDef);
  return opDef;
}

/** The definitions of TensorFlow's ops, and of those that a user adds. */
export class OpRegistry {
  readonly #added = new Map<string, OpDef>();

  lookUp(name: string): OpDef | undefined {
    return this.#added.get(name) ?? builtInOpDef(name);
  }

  /**
   * Defines an op, such as `x:T, rest:N*T -> y:T; T:type{f32|f64}; N:int>=1; mode:string="fast"`. An attribute has a
   * type and then, if it needs them, a minimum, the allowed values and a default in JSON. `&T` is a reference.
   */
  register(name: string, signature: string): this {
    if (this.lookUp(name)) throw new HloomError("ALREADY_EXISTS", `Op ${name} is already defined`);
    this.#added.set(name, parseOpDef(name, signature));
    return this;
  }
}
