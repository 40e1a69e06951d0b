// What each entry of the package offers for calling a function.
export type { Progress } from "@hloom/array-io/url";
export { type DeviceArray, type Profile, profileToTrace, type StopOptions, type Threads } from "@hloom/runtime";
export { type DType, type HostArray, hostArray, readScalar } from "@hloom/shape";
export { HloomError, type StatusCode } from "@hloom/status";
export {
  type ArrayInput,
  type ArraySpec,
  type CallInputs,
  type CallOptions,
  disposeArrays,
  type FailedCheck,
  foldIn,
  type KeyOptions,
  key,
  type Nested,
  split,
  type Tree,
  toNested,
  type Values,
} from "@hloom/tree";
