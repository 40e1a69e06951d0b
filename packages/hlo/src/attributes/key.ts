import { bytesOf, formatShape, isTupleLiteral, type Literal } from "@hloom/shape";
import type { Computation } from "../ir/computation.js";
import type { Op } from "../ir/opcodes.js";
import { formatAttribute } from "../text/attribute-printer.js";
import { attributesOf, attributeValue, isDefault } from "./table.js";

const CHUNK = 4096; // Few enough to pass as arguments.

function literalKey(literal: Literal): string {
  if (isTupleLiteral(literal)) return `(${literal.map(literalKey)})`;
  const bytes = bytesOf(literal);
  let key = formatShape({ kind: "array", dtype: literal.dtype, dimensions: literal.shape });
  for (let i = 0; i < bytes.length; i += CHUNK) {
    key += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(i, i + CHUNK));
  }
  return key;
}

/**
 * A string that two ops share exactly when their opcodes and attributes are equal. An attribute that is left out equals
 * its default. Constants compare by their bytes, and a custom call's `backendConfig` counts as an attribute.
 */
export function attributesKey(op: Op, computationKey: (computation: Computation) => string): string {
  if (op.opcode === "constant") return `constant ${literalKey(op.literal)}`;
  // Any other type of comparison is the one that the operands' dtype implies.
  if (op.opcode === "compare") return `compare ${op.direction}${op.type === "TOTALORDER" ? " TOTALORDER" : ""}`;
  const delimitedKey = (computation: Computation) => {
    const key = computationKey(computation);
    return `${key.length}:${key}`;
  };
  let key: string = op.opcode;
  for (const attribute of attributesOf(op.opcode)) {
    const value = attributeValue(op, attribute);
    key +=
      value === undefined || isDefault(attribute, value) ? ";" : `;${formatAttribute(attribute, value, delimitedKey)}`;
  }
  if (op.opcode === "custom-call" && "backendConfig" in op && op.backendConfig) key += `;${op.backendConfig}`;
  return key;
}
