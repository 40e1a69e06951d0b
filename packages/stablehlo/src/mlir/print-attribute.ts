import { bytesOf, type HostArray, hostArray, isFloat, LIMITS, readScalar } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import type { Attribute } from "./ir.js";
import { formatType, toDType } from "./types.js";

/** Aliases let a small file name an attribute that is vast in print. */
const MAX_PRINTED_ATTRIBUTES = 1_000_000;
const MAX_PRINTED_LENGTH = 2 ** 25;

export function hex(bytes: Uint8Array): string {
  const digits = new Uint8Array(2 * bytes.length);
  for (let i = 0; i < digits.length; i++)
    digits[i] = "0123456789ABCDEF".charCodeAt((bytes[i >> 1] >> (i & 1 ? 0 : 4)) & 15);
  return new TextDecoder().decode(digits);
}

export function printString(text: string): string {
  const escaped = text.replace(/[^ -~]+|["\\]/g, (run) => hex(new TextEncoder().encode(run)).replace(/../g, "\\$&"));
  return `"${escaped}"`;
}

/** MLIR wants a point in every float, and the bits of one that is not finite. */
export function printFloat(value: number, type: string): string {
  if (!Number.isFinite(value)) return `0x${hex(bytesOf(hostArray(toDType(type), [], [value])).toReversed())}`;
  return (Object.is(value, -0) ? "-0" : String(value)).replace(/^-?\d+(?=e|$)/, "$&.0");
}

export function printElements(array: HostArray, element: string): string {
  if (array.dtype.startsWith("c")) return `"0x${hex(bytesOf(array))}"`;
  let items = Array.from({ length: array.data.length }, (_, i) => {
    const value = readScalar(array, i);
    if (array.dtype === "pred") return String(value === 1);
    return isFloat(array.dtype) ? printFloat(Number(value), element) : String(value);
  });
  for (const size of items.length > 0 ? array.shape.toReversed() : []) {
    const inner = items;
    items = Array.from(
      { length: inner.length / size },
      (_, i) => `[${inner.slice(i * size, (i + 1) * size).join(", ")}]`,
    );
  }
  return items.join("");
}

/** MLIR text, which is how HLO holds the attributes of a custom call. */
export function printAttribute(root: Attribute): string {
  let printed = 0;
  let length = 0;
  const print = (attribute: Attribute, depth: number, typed = true): string => {
    if (++printed > MAX_PRINTED_ATTRIBUTES) throw unimplemented(`More than ${MAX_PRINTED_ATTRIBUTES} attributes`);
    if (depth > LIMITS.nesting) throw invalidArgument(`Expected at most ${LIMITS.nesting} levels of nesting`);
    const text = spell(attribute, depth, typed);
    if (attribute.kind !== "array" && attribute.kind !== "dictionary") length += text.length;
    if (length > MAX_PRINTED_LENGTH) throw unimplemented(`Attributes of more than ${MAX_PRINTED_LENGTH} characters`);
    return text;
  };
  const spell = (attribute: Attribute, depth: number, typed: boolean): string => {
    switch (attribute.kind) {
      case "unit":
        return "unit";
      case "bool":
      case "enum":
        return String(attribute.value);
      case "integer":
        return `${attribute.value}${typed ? ` : ${attribute.type}` : ""}`;
      case "float":
        return `${printFloat(attribute.value, attribute.type)}${typed ? ` : ${attribute.type}` : ""}`;
      case "string":
        return printString(attribute.value);
      case "symbol":
        return `@${printString(attribute.value)}`;
      case "array": {
        const items = attribute.elements.map((element) => print(element, depth + 1, !attribute.elementType)).join(", ");
        return attribute.elementType ? `array<${attribute.elementType}${items && ": "}${items}>` : `[${items}]`;
      }
      case "dictionary": {
        const entries = Array.from(attribute.entries, ([key, value]) => {
          length += key.length;
          return `${/^[A-Za-z_][\w$.]*$/.test(key) ? key : printString(key)} = ${print(value, depth + 1)}`;
        });
        return `{${entries.join(", ")}}`;
      }
      case "elements":
        return `dense<${printElements(attribute.array(), attribute.type.element)}> : ${formatType(attribute.type)}`;
      case "type":
        return formatType(attribute.type);
      case "location":
        return "loc(unknown)";
      case "opaque":
        return attribute.text;
    }
  };
  return print(root, 0);
}
