export type { Cluster } from "./clusters/cluster.js";
export type { ClusteredGraph } from "./clusters/clustered-graph.js";
export type { ClusterOutputs, ClusterRunner } from "./clusters/model.js";
export {
  type CompilationResult,
  type OutputDescription,
  type ResourceUpdate,
  type XlaArgument,
  type XlaCompileOptions,
  XlaCompiler,
  type XlaCompilerOptions,
} from "./compiler/xla-compiler.js";
export { type Config, convertGraphDefToXla } from "./config.js";
export type { NameAttrList, PlainAttr } from "./graph/attr-value.js";
export { toDataType, toDType } from "./graph/data-types.js";
export { functionDefToGraph, graphToFunctionDef } from "./graph/function-def.js";
export { type FunctionDef, FunctionLibraryDefinition } from "./graph/function-library.js";
export { Graph, type GraphDef } from "./graph/graph.js";
export { type NodeDef, nodeDef } from "./graph/node.js";
export { OpRegistry } from "./graph/op-def.js";
export { tensorFromProto, tensorToProto } from "./graph/tensor-proto.js";
export type { XlaOpKernel, XlaOpKernelContext } from "./kernels/context.js";
export { XlaOpRegistry } from "./kernels/registry.js";
export { type ExtensionOptions, type GraphDefOptions, readGraphDef, type TfInput, type TfProgram } from "./program.js";
export type { OpenFile } from "./saved-model/bundle.js";
export { readSavedModel, type SavedModelOptions } from "./saved-model/saved-model.js";
export { readTfjsModel } from "./tfjs/graph-model.js";
