import { hloom } from "./generated/executable-decoders.js";

type Decoder<Message extends { decode: unknown }> = Pick<Message, "decode">;

/** What reading a saved executable takes of `@hloom/proto/executable`, without the encoders. */
export const SavedExecutableProto: Decoder<typeof hloom.SavedExecutableProto> = hloom.SavedExecutableProto;
export const CompiledProto: Decoder<typeof hloom.CompiledProto> = hloom.CompiledProto;
export const AllocationKind: typeof hloom.BufferAllocationProto.Kind = hloom.BufferAllocationProto.Kind;
