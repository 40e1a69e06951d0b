export {
  type BackendDefinition,
  defineBackend,
  type Pass,
  type PassContext,
  type Pipeline,
  type Templates,
} from "./backend.js";
export { type CompilerOptions, compileModule } from "./compile.js";
export type { Arithmetic, Comparison, Conversion, HostFunction, KernelBuffer, MemoryType } from "./kernel/loop/ir.js";
export { printKernel } from "./kernel/loop/print.js";
export { type KernelPlan, type ProductPlan, planOf } from "./kernel/plan.js";
export type { MatmulTile } from "./kernel/templates/tile.js";
export {
  type Backend,
  type Block,
  describeBackend,
  type Induction,
  type Kernel,
  type Lanes,
  type MemoryAccess,
  type Operation,
  type Statement,
  type Value,
  type ValueType,
  VECTOR_LANES,
  type WorkgroupQuery,
  type Workgroups,
} from "./legacy.js";
export { bindConstants, signatureOf } from "./signature.js";
export type { BackendLimits, Target } from "./target.js";
