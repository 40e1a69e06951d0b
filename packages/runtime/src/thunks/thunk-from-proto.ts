import type { hloom } from "@hloom/proto/executable";
import { invalidArgument, unimplemented, withContext } from "@hloom/status";
import { ConditionalThunk } from "./conditional-thunk.js";
import { CopyThunk } from "./copy-thunk.js";
import { CustomCallThunk } from "./custom-call-thunk.js";
import { KernelThunk } from "./kernel-thunk.js";
import type { AllocationSizes } from "./proto-fields.js";
import { SequentialThunk } from "./sequential-thunk.js";
import { type Thunk, type ThunkDeserializer, ThunkInfo } from "./thunk.js";
import { WhileThunk } from "./while-thunk.js";

/** Is asked first for each thunk, and returns nothing to leave one to hloom. `nested` makes the thunks inside its own. */
export type UserThunkDeserializer = (
  proto: hloom.IThunkProto,
  allocations: AllocationSizes,
  nested: ThunkDeserializer,
) => Thunk | undefined;

function builtInThunk(proto: hloom.IThunkProto, allocations: AllocationSizes, nested: ThunkDeserializer): Thunk {
  const info = ThunkInfo.fromProto(proto.thunkInfo);
  if (proto.sequentialThunk) return SequentialThunk.fromProto(info, proto.sequentialThunk, nested);
  if (proto.whileThunk) return WhileThunk.fromProto(info, proto.whileThunk, allocations, nested);
  if (proto.conditionalThunk) return ConditionalThunk.fromProto(info, proto.conditionalThunk, allocations, nested);
  if (proto.kernelThunk) return KernelThunk.fromProto(info, proto.kernelThunk, allocations);
  if (proto.copyThunk) return CopyThunk.fromProto(info, proto.copyThunk, allocations);
  if (proto.customCallThunk) return CustomCallThunk.fromProto(info, proto.customCallThunk, allocations);
  if (!proto.userThunk) throw invalidArgument("expected a thunk of some kind, found only its thunk_info");
  throw unimplemented(`the kind "${proto.userThunk.kind}" is not one of hloom's. Pass a deserializer that knows it`);
}

/** The thunk of any kind that `proto` holds, with each slice checked against `allocations`. */
export function thunkFromProto(
  proto: hloom.IThunkProto,
  allocations: AllocationSizes,
  deserializer?: UserThunkDeserializer,
): Thunk {
  const nested: ThunkDeserializer = (inner) => thunkFromProto(inner, allocations, deserializer);
  try {
    return deserializer?.(proto, allocations, nested) ?? builtInThunk(proto, allocations, nested);
  } catch (error) {
    throw withContext(`Thunk "${proto.thunkInfo?.profileAnnotation ?? ""}"`, error, "INVALID_ARGUMENT");
  }
}
