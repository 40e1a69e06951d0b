import type { LayoutOptions } from "@hloom/client";
import type { HloModule } from "@hloom/hlo";
import { decodeHloModule } from "@hloom/hlo/proto";
import { decodeMessage, encodeMessage } from "@hloom/proto";
import { xla } from "@hloom/proto/xla";
import { xrt } from "@hloom/proto/xrt";
import { checkHostArray } from "@hloom/runtime";
import {
  arrayShape,
  bytesOf,
  flattenLiteral,
  formatShape,
  type HostArray,
  hostArrayFromBytes,
  type Shape,
  tupleShape,
  withExplicitLayout,
} from "@hloom/shape";
import { literalFromProto, relayout, shapeFromProto } from "@hloom/shape/proto";
import { HloomError, invalidArgument, unimplemented } from "@hloom/status";

/** A value on its way to the device: its shape with layouts, and row-major arrays that are not the caller's. */
export interface HostValue {
  readonly shape: Shape;
  readonly arrays: readonly HostArray[];
}

export interface TensorOptions {
  /** The minor-to-major order of each tensor's data, one after another. All -1 for a tensor means row-major. */
  readonly layouts?: readonly number[];
  /** Makes a tuple of one tensor too. */
  readonly makeTuple?: boolean;
}

export function checkBytes(name: string, bytes: Uint8Array): Uint8Array {
  if (ArrayBuffer.isView(bytes) && bytes[Symbol.toStringTag] === "Uint8Array") return bytes;
  throw invalidArgument(`expected a serialized ${name} in a Uint8Array, got ${bytes?.constructor?.name ?? bytes}.`);
}

/** A damaged request is the caller's wrong argument, and not data that was lost. */
function asRequest<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof HloomError) || error.code !== "DATA_LOSS") throw error;
    throw new HloomError("INVALID_ARGUMENT", error.message, { cause: error });
  }
}

export const parse = <T>(name: string, type: Parameters<typeof decodeMessage<T>>[1], bytes: Uint8Array): T =>
  asRequest(() => decodeMessage(name, type, checkBytes(name, bytes)));

const hostValueOf = (proto: xla.ILiteralProto): HostValue => ({
  arrays: flattenLiteral(literalFromProto(proto)),
  shape: withExplicitLayout(shapeFromProto(proto.shape)),
});

export const parseLiteral = (bytes: Uint8Array): HostValue =>
  hostValueOf(parse("LiteralProto", xla.LiteralProto, bytes));

export function parseAllocation(bytes: Uint8Array): HostValue {
  const { value } = parse("XLAAllocation", xrt.XLAAllocation, bytes);
  if (value) return hostValueOf(value);
  throw invalidArgument("expected an XLAAllocation with a value, found none.");
}

export function parseTensors(tensors: readonly HostArray[], { layouts, makeTuple }: TensorOptions): HostValue {
  if (!Array.isArray(tensors)) throw invalidArgument("expected a list of tensors, each { dtype, shape, data }.");
  for (const [i, tensor] of tensors.entries()) checkHostArray(`tensor ${i}`, tensor);
  const axes = tensors.reduce((sum, { shape }) => sum + shape.length, 0);
  if (layouts !== undefined && (!Array.isArray(layouts) || layouts.length !== axes))
    throw invalidArgument(`layouts: expected a number for each of the tensors' ${axes} dimensions, got {${layouts}}.`);
  let end = 0;
  const shapes = tensors.map(({ dtype, shape: [...dimensions] }: HostArray, i) => {
    const start = end;
    end += dimensions.length;
    const shape = arrayShape(dtype, dimensions);
    const minorToMajor = layouts?.slice(start, end);
    if (!minorToMajor || minorToMajor.every((axis) => axis === -1)) return shape;
    if (dimensions.every((_, axis) => minorToMajor.includes(axis))) return { ...shape, layout: { minorToMajor } };
    throw invalidArgument(
      `layouts: expected that of tensor ${i}, ${formatShape(shape)}, to name each dimension once, got {${minorToMajor}}.`,
    );
  });
  const arrays = shapes.map((shape, i) => {
    const given = bytesOf(tensors[i]);
    const bytes = relayout(given, shape, "row-major");
    return hostArrayFromBytes(shape.dtype, shape.dimensions, bytes === given ? given.slice() : bytes);
  });
  return { shape: withExplicitLayout(shapes.length === 1 && !makeTuple ? shapes[0] : tupleShape(shapes)), arrays };
}

export function parseComputation(bytes: Uint8Array): { module: HloModule; layouts: LayoutOptions } {
  const { config, hloSnapshot } = parse("XLAComputation", xrt.XLAComputation, bytes);
  const proto = hloSnapshot?.hlo?.hloModule;
  if (!proto) throw invalidArgument("expected an XLAComputation with a module in its hlo_snapshot, found none.");
  const counts = { num_replicas: config?.numReplicas ?? 0, num_cores_per_replica: config?.numCoresPerReplica ?? 0 };
  for (const [field, count] of Object.entries(counts)) {
    if (count < 0) throw invalidArgument(`${field}: expected 0 or 1, got ${count}.`);
    if (count > 1) throw unimplemented(`${field} is ${count}, and more than one is not implemented.`);
  }
  const module = asRequest(() => decodeHloModule(encodeMessage(xla.HloModuleProto, proto)));
  const shape = config?.programShape ?? config?.perCoreProgramShape?.[0];
  if (!shape) return { module, layouts: {} };
  const argumentLayouts = (shape.parameters ?? []).map((parameter) => shapeFromProto(parameter));
  return {
    module,
    layouts: { argumentLayouts, resultLayout: shape.result ? shapeFromProto(shape.result) : undefined },
  };
}

export function checkCore({ coreIndexInReplica }: { readonly coreIndexInReplica: number }): void {
  if (coreIndexInReplica !== 0)
    throw invalidArgument(`core_index_in_replica: expected 0, the only core, got ${coreIndexInReplica}.`);
}
