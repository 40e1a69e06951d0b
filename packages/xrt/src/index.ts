export type { CallMetrics } from "./call-queue.js";
export type { Handle, Handles } from "./handles.js";
export {
  type ChainedOp,
  decodeLiteral,
  decodeProgramShape,
  encodeAllocation,
  encodeChainedPlan,
  encodeComputation,
  encodeExecutionConfig,
  encodeLiteral,
  encodeTupleNode,
} from "./messages.js";
export type { TensorOptions } from "./requests.js";
export { type Compilation, Xrt, type XrtMetrics, type XrtOptions } from "./xrt.js";
