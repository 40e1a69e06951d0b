export type { DeviceMemoryAllocator } from "./allocator.js";
export {
  type BufferOptions,
  type ComputationSource,
  type ExecutableBuildOptions,
  LocalClient,
  type LocalLoadOptions,
  type TransferOptions,
} from "./local-client.js";
export { type ExecutableRunOptions, LocalExecutable } from "./local-executable.js";
export { inputAliases, type LayoutOptions } from "./program-shape.js";
export { ScopedShapedBuffer, ShapedBuffer } from "./shaped-buffer.js";
