export { looksLikeJaxExport } from "./jax-export.js";
export { readStableHlo, type StableHloOptions, type StableHloProgram } from "./program.js";
export type { StableHloInput } from "./signature.js";
export type { VjpOrigins } from "./vjp.js";
