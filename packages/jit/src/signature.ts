import type { Signature } from "@hloom/cache";
import { tensorflow } from "@hloom/proto/tensorflow";
import { checkHostArray } from "@hloom/runtime";
import { bytesOf } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { XlaArgument } from "@hloom/tf2xla";
import { encodeDeterministically, hash64 } from "./deterministic.js";

/** Gives each byte a character of its own. */
const byteDecoder = new TextDecoder("latin1");
const SHOWN_VALUES = 8;

function keyOfArgument(arg: XlaArgument, index: number): string {
  if (!Array.isArray(arg?.shape) || !["parameter", "constant", "resource"].includes(arg.kind))
    throw invalidArgument(`Argument ${index}: expected { kind, type, shape } of a parameter, constant or resource.`);
  const { kind, type, shape, initialized = true, writable, constantValue } = arg;
  const key = `;${kind} ${type}[${shape}] ${kind === "resource" ? [initialized, writable] : ""}`;
  if (kind !== "constant") return key;
  if (!constantValue) throw invalidArgument(`Argument ${index}: expected a constantValue, since it is a constant.`);
  checkHostArray(`Argument ${index}`, constantValue);
  const bytes = bytesOf(constantValue).slice();
  return `${key}${constantValue.dtype}[${constantValue.shape}]${bytes.length}:${byteDecoder.decode(bytes)}`;
}

function describeArgument({ kind, type, shape, constantValue }: XlaArgument): string {
  if (kind !== "constant" || !constantValue) return `${kind === "resource" ? "resource " : ""}${type}[${shape}]`;
  const { data } = constantValue;
  return `${type}[${shape}]{${data.subarray(0, SHOWN_VALUES).join(" ")}${data.length > SHOWN_VALUES ? " ..." : ""}}`;
}

/** A function with its attributes, the types and shapes of its arguments, and the values of the constant ones. */
export class DeviceCompilationClusterSignature implements Signature {
  /** Holds all of that and is no hash, so two signatures never meet by chance. */
  readonly key: string;
  readonly #description: string;

  private constructor(key: string, description: string) {
    this.key = key;
    this.#description = description;
  }

  /** `variant` tells apart what differs in something else, such as the function library. */
  static build(
    fn: tensorflow.INameAttrList,
    args: readonly XlaArgument[],
    variant = "",
  ): DeviceCompilationClusterSignature {
    if (typeof fn?.name !== "string")
      throw invalidArgument(`Expected a function as { name, attr }, got ${String(fn)}.`);
    if (!Array.isArray(args)) throw invalidArgument(`${fn.name}: expected a list of arguments, got ${String(args)}.`);
    const named = encodeDeterministically(tensorflow.NameAttrList, fn);
    const key = `${JSON.stringify(variant)}${named.length}:${byteDecoder.decode(named)}${args.map(keyOfArgument).join("")}`;
    return new DeviceCompilationClusterSignature(key, `${fn.name}(${args.map(describeArgument).join(", ")})`);
  }

  hash(): bigint {
    return hash64(new TextEncoder().encode(this.key));
  }

  /** Such as `foo(s32[2], f32[]{1.5})`. */
  humanString(): string {
    return this.#description;
  }
}
