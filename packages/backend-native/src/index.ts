export type { InstructionSet, Processor } from "./cpu-features.js";
export { NativeDevice, type NativeDeviceOptions } from "./device/native-device.js";
export { hostProcessor, type NativeBackendOptions, nativeBackend, nativeDefinition } from "./native-backend.js";
