import { type Int64, int64ToNumber } from "@hloom/proto";
import type { xla } from "@hloom/proto/xla";
import { literalFromProto, shapeFromProto } from "@hloom/shape/proto";
import { invalidArgument, unimplemented } from "@hloom/status";
import { iotaReplicaGroups } from "../attributes/replica-groups.js";
import { type Attribute, type AttributeKind, type AttributeValues, PRECISIONS } from "../attributes/table.js";
import type { Computation } from "../ir/computation.js";
import { mismatch } from "../shape-inference/checks.js";
import { type FieldValues, readField } from "./attribute-fields.js";

interface Source {
  readonly proto: xla.IHloInstructionProto;
  /** Those that `called_computation_ids` names. */
  readonly called: readonly Computation[];
}

type Reader<K extends AttributeKind> = (
  field: FieldValues[K] | undefined,
  attribute: Attribute<K>,
  source: Source,
) => AttributeValues[K] | undefined;

export const numbers = (list: readonly Int64[] | null | undefined): number[] => (list ?? []).map(int64ToNumber);

function enumValue<T extends string>(name: string, values: readonly T[], number: number): T {
  if (values[number] === undefined) throw unimplemented(`the value ${number} of ${name} is not implemented`);
  return values[number];
}

function readReplicaGroups(proto: xla.IHloInstructionProto): number[][] {
  if (proto.meshAxesReplicaGroupList) throw unimplemented("replica groups given as mesh axes are not implemented");
  const iota = proto.iotaCollectiveDeviceList ?? proto.collectiveDeviceList?.iotaReplicaGroupList;
  if (iota) {
    const [groups, size] = [int64ToNumber(iota.numReplicaGroups), int64ToNumber(iota.numDevicesPerGroup)];
    return iotaReplicaGroups(groups, size, numbers(iota.iotaReshapeDims), iota.iotaTransposePerm ?? []);
  }
  const groups = proto.collectiveDeviceList?.replicaGroups ?? proto.replicaGroups ?? [];
  return groups.map((group) => numbers(group.replicaIds));
}

const READERS: { readonly [K in AttributeKind]: Reader<K> } = {
  boolean: (field) => field ?? false,
  integer: (field, attribute) => int64ToNumber(field) || (attribute.default ?? 0),
  float: (field) => field ?? 0,
  string: (field) => field ?? "",
  keyword(field, { text, values = [] }) {
    if (field && !values.includes(field)) throw mismatch(text, `one of ${values.join(", ")}`, field);
    return field || undefined;
  },
  enum: (field, { text, values = [] }) => enumValue(text, values, field ?? 0) || undefined,
  integers: numbers,
  dimension: (field) => (field?.length === 1 ? int64ToNumber(field[0]) : undefined),
  replicaGroups: (_field, _attribute, { proto }) => readReplicaGroups(proto),
  pairs: (field = []) => field.map(({ source, target }) => [int64ToNumber(source), int64ToNumber(target)]),
  window: (field) =>
    field?.dimensions?.map((dimension) => ({
      size: int64ToNumber(dimension.size),
      stride: int64ToNumber(dimension.stride),
      paddingLow: int64ToNumber(dimension.paddingLow),
      paddingHigh: int64ToNumber(dimension.paddingHigh),
      windowDilation: int64ToNumber(dimension.windowDilation),
      baseDilation: int64ToNumber(dimension.baseDilation),
      windowReversal: dimension.windowReversal ?? false,
    })),
  padding: (field) =>
    (field?.dimensions ?? []).map((dimension) => ({
      low: int64ToNumber(dimension.edgePaddingLow),
      high: int64ToNumber(dimension.edgePaddingHigh),
      interior: int64ToNumber(dimension.interiorPadding),
    })),
  slice: (field = []) =>
    field.map(({ start, limit, stride }) => ({
      start: int64ToNumber(start),
      limit: int64ToNumber(limit),
      stride: int64ToNumber(stride),
    })),
  dimLabels: (field) =>
    field && {
      inputBatch: int64ToNumber(field.inputBatchDimension),
      inputFeature: int64ToNumber(field.inputFeatureDimension),
      inputSpatial: numbers(field.inputSpatialDimensions),
      kernelInputFeature: int64ToNumber(field.kernelInputFeatureDimension),
      kernelOutputFeature: int64ToNumber(field.kernelOutputFeatureDimension),
      kernelSpatial: numbers(field.kernelSpatialDimensions),
      outputBatch: int64ToNumber(field.outputBatchDimension),
      outputFeature: int64ToNumber(field.outputFeatureDimension),
      outputSpatial: numbers(field.outputSpatialDimensions),
    },
  precisions: (field, { text }) => field?.map((number) => enumValue(text, PRECISIONS, number)),
  shapes: (field = [], _, { proto }) => (proto.constrainLayout ? field.map(shapeFromProto) : undefined),
  operandAliases: (field) =>
    field?.map((alias) => ({
      outputIndex: numbers(alias.outputShapeIndex),
      operandNumber: int64ToNumber(alias.operandIndex),
      operandIndex: numbers(alias.operandShapeIndex),
    })),
  computation: (_, { slot = 0 }, { called }) => called[slot],
  computations: (_field, _attribute, { called }) => called,
  literal(field) {
    if (field) return literalFromProto(field);
    throw invalidArgument(
      "the values of this constant were left out when the program was saved. Export it whole: in JAX with " +
        'jax.jit(f).lower(*args).compiler_ir("hlo").as_serialized_hlo_module_proto()',
    );
  },
};

export function readAttribute<K extends AttributeKind>(attribute: Attribute<K>, source: Source) {
  const value = READERS[attribute.kind](readField(source.proto, attribute), attribute, source);
  if (value !== undefined || attribute.optional || attribute.default !== undefined) return value;
  throw invalidArgument(`${source.proto.opcode} needs the attribute ${attribute.text}`);
}
