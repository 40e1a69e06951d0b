/** A Wasm module whose one function is `f32x4.relaxed_madd`. It is spelled out, since a device has no emitter. */
const FMA_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 123, 1, 123, 3, 2, 1, 0, 10, 13, 1, 11, 0, 32, 0, 32, 0, 32, 0, 253, 133,
  2, 11,
];

export const engineHasFma = (): boolean => WebAssembly.validate(Uint8Array.from(FMA_PROBE));
