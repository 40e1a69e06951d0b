export { type ReadOptions, readNpy, writeNpy } from "./npy.js";
export { readNpz, writeNpz } from "./npz.js";
export { readArrays } from "./read-arrays.js";
export { readSafetensors, writeSafetensors } from "./safetensors.js";
