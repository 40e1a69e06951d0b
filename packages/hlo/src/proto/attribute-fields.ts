import type { Int64 } from "@hloom/proto";
import type { xla } from "@hloom/proto/xla";
import type { Attribute, AttributeKind } from "../attributes/table.js";

/** What the field of `HloInstructionProto` holds, for each kind of attribute that has one field to itself. */
export interface FieldValues extends Record<AttributeKind, unknown> {
  boolean: boolean;
  integer: Int64;
  float: number;
  string: string;
  keyword: string;
  enum: number;
  integers: Int64[];
  dimension: Int64[];
  pairs: xla.ISourceTarget[];
  window: xla.IWindow;
  padding: xla.IPaddingConfig;
  slice: xla.HloInstructionProto.ISliceDimensions[];
  dimLabels: xla.IConvolutionDimensionNumbers;
  precisions: number[];
  shapes: xla.IShapeProto[];
  operandAliases: xla.IOutputOperandAliasing[];
  literal: xla.ILiteralProto;
}

export function readField<K extends AttributeKind>(proto: xla.IHloInstructionProto, attribute: Attribute<K>) {
  const [outer, inner] = attribute.proto.split(".");
  const field = Reflect.get(proto, outer);
  return ((inner && field ? Reflect.get(field, inner) : field) ?? undefined) as FieldValues[K] | undefined;
}

export function writeField(proto: xla.IHloInstructionProto, attribute: Attribute, value: unknown): void {
  const [outer, inner] = attribute.proto.split(".");
  if (!inner) Reflect.set(proto, outer, value);
  else Reflect.set(proto, outer, inner === "0" ? [value] : { ...Reflect.get(proto, outer), [inner]: value });
}
