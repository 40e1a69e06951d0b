export { throwIfAborted } from "@hloom/status";
export { checkArgument, checkArguments, checkHostArray } from "./arguments.js";
export type * from "./buffer-allocation.js";
export { type ArraySource, deferredArray, MAX_READ_ELEMENTS, sourceOf } from "./deferred-array.js";
export * from "./device.js";
export { type Argument, type DeviceArray, ResidentArray } from "./device-array.js";
export * from "./executable.js";
export { FreeList } from "./free-list.js";
export * from "./loaded-executable.js";
export type { MaybePromise } from "./maybe-promise.js";
export { type Profile, type ProfileEvent, profileToTrace, type ThunkProfile } from "./profile.js";
export { whenRoomIsShort } from "./room.js";
export { withTakenArguments } from "./taken-arguments.js";
export { ConditionalThunk } from "./thunks/conditional-thunk.js";
export { CopyThunk } from "./thunks/copy-thunk.js";
export * from "./thunks/custom-call-thunk.js";
export { KernelThunk } from "./thunks/kernel-thunk.js";
export { SequentialThunk } from "./thunks/sequential-thunk.js";
export {
  allThunks,
  type ExecuteParams,
  executeNested,
  type Interceptor,
  type RunningLoop,
  Thunk,
  type ThunkDeserializer,
  ThunkInfo,
} from "./thunks/thunk.js";
export { thunkFromProto, type UserThunkDeserializer } from "./thunks/thunk-from-proto.js";
export { WhileThunk } from "./thunks/while-thunk.js";
