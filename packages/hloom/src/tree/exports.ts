// What each entry of the package offers for `call`.
export type { ArrayInput, Values } from "./convert.js";
export type { CallInputs } from "./flatten.js";
export { disposeArrays, type KeyOptions, key, type Nested, toNested } from "./helpers.js";
export type { Tree } from "./layout.js";
