// The Wasm backend's tests of what kernels compute, again as native code against guard pages.
import { CheckedNativeDevice } from "../../../tools/fuzz/src/checked/checked-native-device.js";
import { underTest } from "../../backend-cpu/test/helpers.js";
import { nativeBackend } from "../src/index.js";

Object.assign(underTest, { device: new CheckedNativeDevice(), backend: nativeBackend() });

await import("../../backend-cpu/test/arithmetic.test.js");
await import("../../backend-cpu/test/hard-cases.test.js");
await import("../../backend-cpu/test/maths.test.js");
await import("../../backend-cpu/test/narrow-weights.test.js");
