export { KERNEL_ABI_VERSION } from "./executable.js";
export { FORMAT_VERSION } from "./serialization/container.js";
export * from "./serialization/saved-executable.js";
export { xxh32 } from "./serialization/xxh32.js";
