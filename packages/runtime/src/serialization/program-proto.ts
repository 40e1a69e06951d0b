import type { Int64 } from "@hloom/proto";
import type { hloom } from "@hloom/proto/executable";
import { AllocationKind as Kind } from "@hloom/proto/executable-decoders";
import { invalidArgument } from "@hloom/status";
import type { BufferAllocation } from "../buffer-allocation.js";
import type { Program } from "../executable.js";
import { required, wholeNumber } from "../thunks/proto-fields.js";
import { SequentialThunk } from "../thunks/sequential-thunk.js";
import { thunkFromProto, type UserThunkDeserializer } from "../thunks/thunk-from-proto.js";
import type { BlobList } from "./container.js";

export const blobAt = (field: string, index: Int64 | null | undefined, blobs: readonly Uint8Array[]): Uint8Array =>
  blobs[wholeNumber(field, index, blobs.length)];

function allocationToProto(allocation: BufferAllocation, blobs: BlobList): hloom.IBufferAllocationProto {
  const { size } = allocation;
  switch (allocation.kind) {
    case "parameter":
      return { kind: allocation.donated ? Kind.DONATED_PARAMETER : Kind.PARAMETER, size, index: allocation.number };
    case "constant":
      return { kind: Kind.CONSTANT, size, index: blobs.add(allocation.bytes) };
    case "prepared":
      return { kind: Kind.PREPARED, size, index: allocation.index };
    case "output":
      return { kind: Kind.OUTPUT, size };
    case "temp":
      return { kind: Kind.TEMP, size };
  }
}

function allocationFromProto(proto: hloom.IBufferAllocationProto, blobs: readonly Uint8Array[]): BufferAllocation {
  const size = wholeNumber("allocations.size", proto.size);
  const index = wholeNumber("allocations.index", proto.index);
  switch (proto.kind) {
    case Kind.PARAMETER:
    case Kind.DONATED_PARAMETER:
      return { kind: "parameter", number: index, donated: proto.kind === Kind.DONATED_PARAMETER, size };
    case Kind.CONSTANT:
      return { kind: "constant", bytes: blobAt("allocations.index", index, blobs), size };
    case Kind.PREPARED:
      return { kind: "prepared", index, size };
    case Kind.OUTPUT:
      return { kind: "output", size };
    case Kind.TEMP:
      return { kind: "temp", size };
    default:
      throw invalidArgument(`allocations.kind: expected a kind of allocation, found ${proto.kind}`);
  }
}

export const programToProto = ({ allocations, thunks, results }: Program, blobs: BlobList): hloom.IProgramProto => ({
  allocations: allocations.map((allocation) => allocationToProto(allocation, blobs)),
  thunks: thunks.toProto(),
  results: [...results],
});

export function programFromProto(
  proto: hloom.IProgramProto,
  blobs: readonly Uint8Array[],
  deserializer: UserThunkDeserializer | undefined,
): Program {
  const allocations = (proto.allocations ?? []).map((allocation) => allocationFromProto(allocation, blobs));
  const thunks = thunkFromProto(required("thunks", proto.thunks), allocations, deserializer);
  if (!(thunks instanceof SequentialThunk))
    throw invalidArgument(`thunks: expected a sequence, found a ${thunks.kind} thunk`);
  const results = (proto.results ?? []).map((index) => wholeNumber("results", index, allocations.length));
  return { allocations, thunks, results };
}
