import { type HloModule, type InputOutputAlias, type Instruction, UnknownOpsError, verifyModule } from "@hloom/hlo";
import { arrayShape, compatible, type Shape, withoutLayout } from "@hloom/shape";
import { invalidArgument, withContext } from "@hloom/status";
import { canonicalName, type Operation, type Type, textOf, walk } from "../mlir/ir.js";
import type { MlirModule } from "../mlir/module.js";
import { fitsDimensions, isDynamic, toDType } from "../mlir/types.js";
import type { ArgumentSource, Signature, StableHloInput } from "../signature.js";
import { AttributeReader } from "./attribute-reader.js";
import { checkInlinedSize } from "./call-graph.js";
import { severalDevices } from "./collectives.js";
import { ModuleLowering } from "./module-lowering.js";
import { OperationError, Scope } from "./scope.js";

export type InputShapes = readonly (readonly number[] | undefined)[];

/** The ops and custom calls that read a shape or are given one as an operand. */
const SHAPE_CONSUMERS =
  /(?:^|[._])dynamic_(?!slice$|update_slice$)|^(?:real_dynamic_slice|get_dimension_size|set_dimension_size|shape_assertion)$/;

/** Whether integer arithmetic must be folded. A static program is left as it is written. */
function needsFolding({ body }: MlirModule, { sources }: Signature): boolean {
  if (sources.some(({ kind }) => kind === "platform")) return true;
  const [names, types] = [new Set<string>(), new Set<Type>()];
  for (const { name, attributes, results } of walk(body)) {
    names.add(textOf(attributes.get("call_target_name")) ?? name);
    for (const { type } of results) types.add(type);
  }
  const readsShape = (name: string) => SHAPE_CONSUMERS.test(canonicalName(name));
  return [...names].some(readsShape) || [...types].some(isDynamic);
}

function inputShape(
  { name, dtype, shape }: StableHloInput,
  index: number,
  given: readonly number[] | undefined,
): Shape {
  const place = `Input ${index}${name ? ` (${name})` : ""}`;
  const pattern = `${dtype}[${shape.map((size) => size ?? "?")}]`;
  if (given === undefined || given === null) {
    if (shape.every((size) => size !== null)) return arrayShape(dtype, shape);
    throw invalidArgument(`${place} is ${pattern}, which has symbolic dimensions: give its shape in inputShapes`);
  }
  const isShape = Array.isArray(given) && given.every((size) => Number.isSafeInteger(size) && size >= 0);
  if (isShape && fitsDimensions(given, shape)) return arrayShape(dtype, [...given]);
  throw invalidArgument(`${place}: expected a shape that fits ${pattern}, got [${given}]`);
}

function toArgument(scope: Scope, source: ArgumentSource, type: Type, parameters: readonly Instruction[]): Instruction {
  const { builder } = scope;
  switch (source.kind) {
    case "input":
      return parameters[source.index];
    case "platform":
      return builder.splat(type.kind === "tensor" ? toDType(type.element) : "s32", [], source.index);
    case "zeros":
      return builder.splat(source.shape.dtype, source.shape.dimensions, 0);
    case "token":
      return type.kind === "token" ? builder.add({ opcode: "after-all" }, []) : builder.splat("pred", [0], 0);
    case "tuple": {
      const types = type.kind === "tuple" ? type.elements : [];
      return builder.tuple(source.elements.map((element, i) => toArgument(scope, element, types[i], parameters)));
    }
  }
}

function aliases(
  { sources, keptResults }: Signature,
  parameters: Instruction[],
  results: Instruction[],
): InputOutputAlias[] {
  const positions = new Map(keptResults.map((result, position) => [result, position]));
  return sources.flatMap((source) => {
    if (source.kind !== "input" || source.aliasedResult === undefined) return [];
    const position = positions.get(source.aliasedResult);
    // Symbolic shapes that were equal on paper may differ now, and a donation is only an offer.
    if (position === undefined || !compatible(results[position].shape, parameters[source.index].shape)) return [];
    const outputIndex = results.length === 1 ? [] : [position];
    return [{ outputIndex, parameterNumber: source.index, parameterIndex: [], kind: "may-alias" as const }];
  });
}

/** Lowers a module for inputs of these shapes. */
export function lowerModule(
  name: string,
  source: MlirModule,
  entry: Operation,
  signature: Signature,
  shapes: InputShapes,
): HloModule {
  const { inputs, sources, keptResults } = signature;
  if (shapes.length > inputs.length) {
    throw invalidArgument(`Expected at most ${inputs.length} input shapes, one for each input, got ${shapes.length}`);
  }
  const replicas = new AttributeReader(source.attributes).integer("mhlo.num_replicas", 1);
  if (replicas > 1) throw severalDevices(`this one has ${replicas} replicas`);

  checkInlinedSize(source, entry);
  const scope = new Scope(new ModuleLowering(source, needsFolding(source, signature)));
  const { builder } = scope;
  const parameters = inputs.map((input, i) => {
    const parameter = builder.parameter(i, inputShape(input, i, shapes[i]));
    parameter.name = input.name ?? `arg${i}`;
    return parameter;
  });
  try {
    const [body] = entry.regions;
    const args = sources.map((from, i) => toArgument(scope, from, body.arguments[i].type, parameters));
    const returned = scope.lowerFunction(entry, args);
    const results = keptResults.map((i) => returned[i]);
    const packed = builder.pack(results);
    // The layout that a custom call wants for its result is not the program's.
    const root =
      packed.opcode === "custom-call" ? builder.add({ opcode: "copy" }, [packed], withoutLayout(packed.shape)) : packed;
    const module = {
      name,
      entry: scope.build("main", root),
      inputOutputAlias: aliases(signature, parameters, results),
    };
    verifyModule(module);
    return module;
  } catch (error) {
    if (error instanceof OperationError || error instanceof UnknownOpsError) throw error;
    throw withContext(`Module ${name}`, error);
  }
}
