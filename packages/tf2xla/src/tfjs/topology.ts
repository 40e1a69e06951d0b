// A GraphDef in protobuf's JSON. protobufjs would read it by reflection, which needs `eval`.
import { tensorflow } from "@hloom/proto/tensorflow";
import { invalidArgument } from "@hloom/status";
import { type AttrValue, entryOf, type NameAttrList } from "../graph/attr-value.js";
import type { GraphDef } from "../graph/graph.js";
import { boolean, float, integer, listOf, mapOf, message, type Reader, string, wrong } from "./json.js";

/** An attribute can name a function with attributes of its own. */
const MAX_NESTING = 20;

/** In base64 or, from the first converters, as a list of numbers. */
const bytes: Reader<Uint8Array> = (value, place) => {
  if (Array.isArray(value)) return Uint8Array.from(listOf(integer)(value, place));
  try {
    return Uint8Array.from(atob(string(value, place)), (character) => character.charCodeAt(0));
  } catch {
    throw wrong(place, "base64", value);
  }
};

const type: Reader<tensorflow.DataType> = (value, place) => {
  const known = typeof value === "string" ? entryOf<unknown>(tensorflow.DataType, value) : value;
  if (Number.isInteger(known)) return known as tensorflow.DataType;
  throw wrong(place, "a type such as DT_FLOAT", value);
};

const shape = message({ dim: listOf(message({ size: integer })), unknownRank: boolean });

const tensor = message({
  dtype: type,
  tensorShape: shape,
  tensorContent: bytes,
  floatVal: listOf(float),
  doubleVal: listOf(float),
  halfVal: listOf(integer),
  intVal: listOf(integer),
  int64Val: listOf(integer),
  boolVal: listOf(boolean),
});

function attribute(depth: number): Reader<AttrValue> {
  const func: Reader<NameAttrList> = (value, place) => {
    if (depth >= MAX_NESTING) throw invalidArgument(`${place}: attributes nest over ${MAX_NESTING} deep`);
    return message({ name: string, attr: mapOf(attribute(depth + 1)) })(value, place);
  };
  const list = message({
    s: listOf(bytes),
    i: listOf(integer),
    f: listOf(float),
    b: listOf(boolean),
    type: listOf(type),
    shape: listOf(shape),
    tensor: listOf(tensor),
    func: listOf(func),
  });
  return message({ s: bytes, i: integer, f: float, b: boolean, type, shape, tensor, func, placeholder: string, list });
}

const nodes = listOf(message({ name: string, op: string, input: listOf(string), attr: mapOf(attribute(0)) }));
const args = listOf(message({ name: string, type, typeAttr: string, numberAttr: string, typeListAttr: string }));

const functionDef = message({
  signature: message({ name: string, inputArg: args, outputArg: args }),
  nodeDef: nodes,
  ret: mapOf(string),
  controlRet: mapOf(string),
});

export const topology: Reader<GraphDef> = message({
  node: nodes,
  library: message({ function: listOf(functionDef) }),
  versions: message({ producer: integer }),
});
