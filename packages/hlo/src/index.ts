export * from "./ir/computation.js";
export * from "./ir/computation-builder.js";
export * from "./ir/instruction.js";
export * from "./ir/module.js";
export * from "./ir/opcodes.js";
export * from "./ir/rewrite.js";
export { inferShape } from "./shape-inference/index.js";
export { verifyModule } from "./verifier.js";
