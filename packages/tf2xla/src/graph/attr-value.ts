import { int64ToBigInt } from "@hloom/proto";
import type { tensorflow } from "@hloom/proto/tensorflow";
import type { HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { PartialShape } from "../kernels/context.js";
import { type TypeName, toDataType, typeNameOf } from "./data-types.js";
import { partialShapeOf, shapeToProto, type TensorProto, tensorToProto } from "./tensor-proto.js";

export type AttrValue = tensorflow.AttrValue.$Properties;
export type AttrMap = Readonly<Record<string, AttrValue>>;
export type NameAttrList = tensorflow.NameAttrList.$Properties;

/** What each kind of attribute is read as. A string is bytes, because some hold a serialized program. */
export interface AttrKinds {
  string: Uint8Array;
  int: number;
  float: number;
  bool: boolean;
  type: TypeName;
  shape: PartialShape;
  tensor: TensorProto;
  func: NameAttrList;
}
export type AttrKind = keyof AttrKinds;

/** An attribute as a person writes it: a type is a dtype's name, and a function is its name. */
export type PlainAttr = string | number | boolean | null | Uint8Array | HostArray | readonly PlainAttr[];

type Fields = Required<Omit<AttrValue, "list" | "placeholder" | "value" | "$unknowns">>;
interface Codec<K extends AttrKind> {
  readonly field: keyof Fields;
  read(stored: never): AttrKinds[K];
  write(plain: never): unknown;
}

const CODECS: { readonly [K in AttrKind]: Codec<K> } = {
  string: {
    field: "s",
    read: (s: Uint8Array) => s,
    write: (s: string | Uint8Array) => (typeof s === "string" ? new TextEncoder().encode(s) : s),
  },
  // Seeds use all 64 bits, so a large value is rounded and not refused.
  int: { field: "i", read: (i: NonNullable<Fields["i"]>) => Number(int64ToBigInt(i)), write: Number },
  float: { field: "f", read: Number, write: (f: number | string) => Math.fround(Number(f)) },
  bool: { field: "b", read: Boolean, write: Boolean },
  type: { field: "type", read: typeNameOf, write: toDataType },
  shape: { field: "shape", read: partialShapeOf, write: shapeToProto },
  tensor: { field: "tensor", read: (t: TensorProto) => t, write: (t: HostArray | null) => (t ? tensorToProto(t) : {}) },
  func: { field: "func", read: (f: NameAttrList) => f, write: (name: string) => ({ name }) },
};
const KINDS = Object.keys(CODECS) as AttrKind[];

export const isAttrKind = (name: string): name is AttrKind => Object.hasOwn(CODECS, name);

/** As an op's definition spells it, such as `list(int)`. An empty list has no kind. */
function describeKind(attr: AttrValue): string {
  if (attr.list) return `list(${KINDS.find((kind) => attr.list?.[CODECS[kind].field]?.length) ?? ""})`;
  if (attr.placeholder) return "placeholder";
  return KINDS.find((kind) => (attr[CODECS[kind].field] ?? null) !== null) ?? "none";
}

const wrongKind = (attr: AttrValue, expected: string) =>
  invalidArgument(`AttrValue had value with type '${describeKind(attr)}' when '${expected}' expected`);

export function readAttr<K extends AttrKind>(attr: AttrValue, kind: K): AttrKinds[K] {
  const { field, read } = CODECS[kind];
  const stored = attr[field];
  if (stored === null || stored === undefined) throw wrongKind(attr, kind);
  return read(stored as never);
}

export function readListAttr<K extends AttrKind>(attr: AttrValue, kind: K): AttrKinds[K][] {
  const { field, read } = CODECS[kind];
  const stored: readonly unknown[] = attr.list?.[field] ?? [];
  if (stored.length === 0 && !["list()", "none"].includes(describeKind(attr))) throw wrongKind(attr, `list(${kind})`);
  return stored.map((element) => read(element as never));
}

export function writeAttr(plain: PlainAttr, kind: AttrKind, isList = false): AttrValue {
  const { field, write } = CODECS[kind];
  if (!isList) return { [field]: write(plain as never) };
  if (!Array.isArray(plain)) throw invalidArgument(`Expected a list(${kind}), got ${String(plain)}`);
  return { list: { [field]: plain.map((element) => write(element as never)) } };
}

export const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** A map's own entry: names such as `constructor` come from files. */
export const entryOf = <T>(map: Readonly<Record<string, T>> | null | undefined, key: string): T | undefined =>
  map && Object.hasOwn(map, key) ? map[key] : undefined;
