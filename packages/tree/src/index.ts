export { type ArraySpec, fits, fixedShape, formatSpec, specOf } from "./array-spec.js";
export { type Caller, callerOf, type FlatFunction } from "./caller.js";
export { type ArrayInput, isDeviceArray, type Values } from "./convert.js";
export type { CallInputs } from "./flatten.js";
export { disposeArrays, type KeyOptions, key, type Nested, toNested } from "./helpers.js";
export { withParameterPaths, withUnusedPlaced } from "./input-paths.js";
export type { Tree } from "./layout.js";
export { typeSource } from "./type-source.js";
