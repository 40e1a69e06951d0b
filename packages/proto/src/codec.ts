import { withContext } from "@hloom/status";
import type { Reader, Writer } from "protobufjs/minimal.js";
import protobuf from "./reader.js";

/** Decodes a message of `type`, which errors call `name`. Its `bytes` fields are views of `bytes`. */
export function decodeMessage<T>(name: string, type: { decode(reader: Reader): T }, bytes: Uint8Array): T {
  const reader = new protobuf.Reader(bytes);
  // Floats that were written one by one, and not packed, arrive as unknown fields of a LiteralProto.
  reader.discardUnknown = false;
  try {
    return type.decode(reader);
  } catch (error) {
    const place = `at byte ${reader.pos} of ${bytes.length}`;
    throw withContext(`The ${name} is truncated or damaged ${place}`, error, "DATA_LOSS");
  }
}

/** The bytes of `message`, in memory of their own. */
export const encodeMessage = <T>(type: { encode(message: T): Writer }, message: T): Uint8Array =>
  new Uint8Array(type.encode(message).finish());
