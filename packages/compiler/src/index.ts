export type { Backend, Workgroups } from "./backend.js";
export { type CompilerOptions, compileModule } from "./compile.js";
export * from "./kernel/loop/ir.js";
export { printKernel } from "./kernel/loop/print.js";
export type { MatmulTile } from "./kernel/templates/matmul.js";
export { bindConstants, signatureOf } from "./signature.js";
export type { BackendLimits, Target } from "./target.js";
