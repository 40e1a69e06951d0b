import type { xla } from "@hloom/proto/xla";
import { literalFromProto, literalToProto, shapeFromProto } from "@hloom/shape/proto";
import type { BufferOptions, LocalClient } from "./local-client.js";
import type { ScopedShapedBuffer, ShapedBuffer } from "./shaped-buffer.js";

/** Reads the data in the order that the proto's layouts name. The buffer's shape keeps them. */
export const literalProtoToShapedBuffer = async (
  client: LocalClient,
  proto: xla.ILiteralProto,
  options: BufferOptions = {},
): Promise<ScopedShapedBuffer> =>
  client.literalToShapedBuffer(literalFromProto(proto ?? {}), { ...options, shape: shapeFromProto(proto.shape) });

/** Writes the data in the order that the buffer's layouts name. */
export const shapedBufferToLiteralProto = async (
  client: LocalClient,
  buffer: ShapedBuffer,
): Promise<xla.ILiteralProto> => literalToProto(await client.shapedBufferToLiteral(buffer), buffer.shape);
