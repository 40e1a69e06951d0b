import type { ArrayShape, DType } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import type { JaxExport } from "./jax-export.js";
import { AttributeReader } from "./lower/attribute-reader.js";
import { canonicalName, type Operation, type Type, textOf, type Value } from "./mlir/ir.js";
import { toMetadata } from "./mlir/location.js";
import type { MlirModule } from "./mlir/module.js";
import { formatType, toDType } from "./mlir/types.js";

export interface StableHloInput {
  readonly name?: string;
  readonly dtype: DType;
  /** `null` is a symbolic dimension. */
  readonly shape: readonly (number | null)[];
}

/** Where an argument of the entry function comes from. */
export type ArgumentSource =
  | { readonly kind: "input"; readonly index: number; readonly aliasedResult?: number }
  | { readonly kind: "platform"; readonly index: number }
  | { readonly kind: "zeros"; readonly shape: ArrayShape }
  | { readonly kind: "tuple"; readonly elements: readonly ArgumentSource[] }
  | { readonly kind: "token" };

/** How the flat arrays that a caller sees map to the arguments and results of the entry function. */
export interface Signature {
  readonly inputs: readonly StableHloInput[];
  readonly sources: readonly ArgumentSource[];
  /** The results that hold data, as the tokens of ordered effects do not. */
  readonly keptResults: readonly number[];
  readonly outputNames: readonly (string | undefined)[];
}

function attributesAt(entry: Operation, list: "arg_attrs" | "res_attrs", index: number): AttributeReader {
  const attribute = new AttributeReader(entry.attributes).array(list)[index];
  return new AttributeReader(attribute?.kind === "dictionary" ? attribute.entries : new Map());
}

/** Older exports spell a token as an empty array. */
const isToken = ({ type }: Value, attributes: AttributeReader): boolean =>
  type.kind === "token" || attributes.boolean("jax.token", false);

function argumentName(func: Operation, index: number): string | undefined {
  const location = func.regions[0]?.arguments[index]?.location;
  return attributesAt(func, "arg_attrs", index).text("jax.arg_info", "") || toMetadata(location)?.opName;
}

/** The names of the entry's arguments. An export leaves them on the function that its `main` wraps. */
function argumentNames(module: MlirModule, entry: Operation): Map<Value, string | undefined> {
  const [body] = entry.regions;
  const names = new Map(body.arguments.map((argument, i) => [argument, argumentName(entry, i)]));
  for (const { name, attributes, operands } of body.operations) {
    const callee = canonicalName(name) === "call" ? textOf(attributes.get("callee")) : undefined;
    const wrapped = callee === "_wrapped_jax_export_main" && module.functions.get(callee);
    if (!wrapped) continue;
    for (const [i, operand] of operands.entries()) names.set(operand, names.get(operand) ?? argumentName(wrapped, i));
  }
  return names;
}

function toInput(type: Type, name: string | undefined): StableHloInput {
  if (type.kind !== "tensor" || !type.dimensions) {
    throw unimplemented(`Expected each input to be a tensor of known rank, found ${formatType(type)}`);
  }
  return { ...(name && { name }), dtype: toDType(type.element), shape: type.dimensions };
}

const arrayCount = (type: Type): number =>
  type.kind === "tuple"
    ? type.elements.reduce((sum, element) => sum + arrayCount(element), 0)
    : Number(type.kind !== "token");

export function readSignature(
  module: MlirModule,
  entry: Operation,
  platforms: readonly string[],
  exported?: JaxExport,
): Signature {
  const [body] = entry.regions;
  const names = argumentNames(module, entry);
  const inputs: StableHloInput[] = exported ? [...exported.inputs] : [];
  let kept = 0;
  const toSource = (type: Type, name?: string, aliasedResult?: number): ArgumentSource => {
    if (type.kind === "token") return { kind: "token" };
    if (type.kind === "tuple") {
      return { kind: "tuple", elements: type.elements.map((element, i) => toSource(element, name && `${name}[${i}]`)) };
    }
    const index = exported ? exported.keptInputs[kept++] : kept++;
    if (exported && !(index in inputs))
      throw invalidArgument("The export's module takes an argument that it does not list");
    inputs[index] = toInput(type, name ?? inputs[index]?.name);
    return { kind: "input", index, aliasedResult };
  };
  const sources = body.arguments.map((argument, i): ArgumentSource => {
    const attributes = attributesAt(entry, "arg_attrs", i);
    if (i === 0 && platforms.length > 1) {
      return { kind: "platform", index: Math.max(platforms.indexOf("cpu"), 0) };
    }
    if (isToken(argument, attributes)) return { kind: "token" };
    const alias = attributes.find("tf.aliasing_output") && attributes.integer("tf.aliasing_output");
    return toSource(argument.type, attributes.text("jax.global_constant", "") || names.get(argument), alias);
  });
  if (exported && kept !== exported.keptInputs.length) {
    throw invalidArgument(
      `Expected the export's module to take ${exported.keptInputs.length} arguments, found ${kept}`,
    );
  }

  const returned = body.operations.at(-1)?.operands ?? [];
  const keptResults = [...returned.keys()].filter((i) => !isToken(returned[i], attributesAt(entry, "res_attrs", i)));
  const outputNames = keptResults.flatMap((i) => {
    const name = attributesAt(entry, "res_attrs", i).text("jax.result_info", "") || undefined;
    const { type } = returned[i];
    return type.kind === "tuple" ? Array.from({ length: arrayCount(type) }, () => undefined) : [name];
  });
  return { inputs, sources, keptResults, outputNames };
}
