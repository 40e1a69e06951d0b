import type { xla } from "@hloom/proto/xla";
import { type Shape, withExplicitLayout } from "@hloom/shape";
import { literalToProto, shapeToProto } from "@hloom/shape/proto";
import { invalidArgument } from "@hloom/status";
import { type Attribute, type AttributeKind, type AttributeValues, PRECISIONS } from "../attributes/table.js";
import type { Computation } from "../ir/computation.js";
import { type FieldValues, writeField } from "./attribute-fields.js";

interface Target {
  readonly proto: xla.IHloInstructionProto;
  readonly shape: Shape;
  readonly idOf: (computation: Computation) => number;
}

/** Gives the value of the attribute's field, or nothing if it has written to others. */
type Writer<K extends AttributeKind> = (
  value: AttributeValues[K],
  attribute: Attribute<K>,
  target: Target,
) => FieldValues[K];

/** XLA's text parser fills in missing layouts, but its proto reader compares them. */
export const laidOutShapeToProto = (shape: Shape): xla.IShapeProto => shapeToProto(withExplicitLayout(shape));

const same = <T>(value: T): T => value;

const WRITERS: { readonly [K in AttributeKind]: Writer<K> } = {
  boolean: same,
  integer: same,
  float: same,
  string: same,
  keyword: same,
  enum(value, { text, values = [] }) {
    if (!values.includes(value)) throw invalidArgument(`XLA has no ${text} named ${value}`);
    return values.indexOf(value);
  },
  integers: (values) => [...values],
  dimension: (dimension) => [dimension],
  replicaGroups(groups, _, { proto }) {
    proto.collectiveDeviceList = { replicaGroups: groups.map((group) => ({ replicaIds: [...group] })) };
  },
  pairs: (pairs) => pairs.map(([source, target]) => ({ source, target })),
  window: (window) => ({ dimensions: [...window] }),
  padding: (padding) => ({
    dimensions: padding.map(({ low, high, interior }) => ({
      edgePaddingLow: low,
      edgePaddingHigh: high,
      interiorPadding: interior,
    })),
  }),
  slice: (slice) => [...slice],
  dimLabels: (labels) => ({
    inputBatchDimension: labels.inputBatch,
    inputFeatureDimension: labels.inputFeature,
    inputSpatialDimensions: [...labels.inputSpatial],
    kernelInputFeatureDimension: labels.kernelInputFeature,
    kernelOutputFeatureDimension: labels.kernelOutputFeature,
    kernelSpatialDimensions: [...labels.kernelSpatial],
    outputBatchDimension: labels.outputBatch,
    outputFeatureDimension: labels.outputFeature,
    outputSpatialDimensions: [...labels.outputSpatial],
  }),
  precisions: (precisions) => precisions.map((precision) => PRECISIONS.indexOf(precision)),
  shapes(shapes, _, { proto }) {
    proto.constrainLayout = true;
    return shapes.map(laidOutShapeToProto);
  },
  operandAliases: (aliases) =>
    aliases.map((alias) => ({
      outputShapeIndex: [...alias.outputIndex],
      operandIndex: alias.operandNumber,
      operandShapeIndex: [...alias.operandIndex],
    })),
  computation(computation, { slot = 0 }, { proto, idOf }) {
    proto.calledComputationIds ??= [];
    proto.calledComputationIds[slot] = idOf(computation);
  },
  computations(computations, _, { proto, idOf }) {
    proto.calledComputationIds = computations.map(idOf);
  },
  literal: (literal, _, { shape }) => literalToProto(literal, shape),
};

export function writeAttribute<K extends AttributeKind>(
  attribute: Attribute<K>,
  value: AttributeValues[K],
  target: Target,
): void {
  const field = WRITERS[attribute.kind](value, attribute, target);
  if (field !== undefined) writeField(target.proto, attribute, field);
}
