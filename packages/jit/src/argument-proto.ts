import { int64ToNumber } from "@hloom/proto";
import type { tensorflow } from "@hloom/proto/tensorflow";
import { invalidArgument } from "@hloom/status";
import { tensorFromProto, tensorToProto, toDataType, toDType, type XlaArgument } from "@hloom/tf2xla";

type XlaArgumentProto = tensorflow.tf2xla.IXlaArgumentProto;

/** As TensorFlow numbers them. */
const KIND_NUMBERS: Readonly<Record<XlaArgument["kind"], number>> = { constant: 1, resource: 2, parameter: 4 };
const VARIABLE_RESOURCE = 1;

/** The proto shares a constant's memory. */
export const xlaArgumentToProto = (arg: XlaArgument): XlaArgumentProto => ({
  kind: KIND_NUMBERS[arg.kind],
  type: toDataType(arg.type),
  shape: { tensorShape: { dim: arg.shape.map((size) => ({ size })) } },
  constantValue: arg.constantValue && tensorToProto(arg.constantValue),
  name: arg.name,
  resourceKind: arg.kind === "resource" ? VARIABLE_RESOURCE : undefined,
  initialized: arg.initialized ?? arg.kind === "resource",
});

export function xlaArgumentFromProto(proto: XlaArgumentProto): XlaArgument {
  const kind = (Object.keys(KIND_NUMBERS) as XlaArgument["kind"][]).find((name) => KIND_NUMBERS[name] === proto.kind);
  if (!kind) throw invalidArgument(`XlaArgumentProto: expected the kind 1, 2 or 4, got ${proto.kind}.`);
  const { tensorShape, xlaShape } = proto.shape ?? {};
  const sizes = xlaShape?.dimensions ?? tensorShape?.dim?.map(({ size }) => size) ?? [];
  return {
    kind,
    type: toDType(proto.type),
    shape: sizes.map(int64ToNumber),
    ...(proto.constantValue?.dtype ? { constantValue: tensorFromProto(proto.constantValue) } : {}),
    ...(proto.name ? { name: proto.name } : {}),
    ...(proto.initialized || kind === "resource" ? { initialized: proto.initialized ?? false } : {}),
  };
}
