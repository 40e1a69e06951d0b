import type { HloModule } from "@hloom/hlo";
import { decodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import type { DType, HostArray } from "@hloom/shape";
import { invalidArgument, type WarningListener, withContext } from "@hloom/status";
import { Linker } from "./compiler/compilation.js";
import { traceGraph, type XlaArgument } from "./compiler/xla-compiler.js";
import { asDType, type TypeName } from "./graph/data-types.js";
import { parseTensorName, type TensorId } from "./graph/edges.js";
import { GraphSource } from "./graph/feeds.js";
import { FunctionLibraryDefinition } from "./graph/function-library.js";
import type { Graph, GraphDef } from "./graph/graph.js";
import type { OpRegistry } from "./graph/op-def.js";
import { fitsPartialShape, formatPartialShape, isFullyDefined } from "./graph/tensor-proto.js";
import type { PartialShape } from "./kernels/context.js";
import { XlaOpRegistry } from "./kernels/registry.js";

export interface TfInput {
  readonly name: string;
  readonly dtype: DType;
  /** `null` is a dimension that the graph leaves open. */
  readonly shape: readonly (number | null)[];
  /** Set where even the number of dimensions is open. `shape` is then empty. */
  readonly unknownRank?: true;
}

/** A graph that has been pruned and checked, and may still have open dimensions. */
export interface TfProgram {
  readonly inputs: readonly TfInput[];
  readonly outputNames: readonly string[];
  /** A new, verified module whose result is a tuple. An input without open dimensions needs no shape. */
  toHlo(inputShapes?: readonly (readonly number[] | undefined)[]): HloModule;
}

export interface ExtensionOptions {
  /** Holds the definitions of ops that are not TensorFlow's own. */
  readonly ops?: OpRegistry;
  readonly kernels?: XlaOpRegistry;
  /** Hears of where results may differ from TensorFlow's. By default, `console.warn`. */
  readonly onWarning?: WarningListener;
}

export interface GraphDefOptions extends ExtensionOptions {
  /** Tensors, as `node` or `node:k`. By default, the placeholders that the fetches need, in the file's order. */
  readonly feeds?: readonly string[];
  /** By default, the results of a frozen function, or else the one node that nothing reads. */
  readonly fetches?: readonly string[];
}

/** The tensors that a caller gives and wants, and what the caller calls them. */
export interface Request {
  readonly inputs: readonly { name: string; id: TensorId; type: TypeName; shape: PartialShape }[];
  readonly outputs: readonly { name: string; id: TensorId }[];
}

export const sourceOf = (graphDef: GraphDef, { ops }: ExtensionOptions): GraphSource =>
  new GraphSource(graphDef, new FunctionLibraryDefinition(graphDef.library, ops));

export function requestFor(source: GraphSource, { feeds, fetches }: GraphDefOptions): Request {
  if (fetches?.length === 0) throw invalidArgument("fetches: expected at least one tensor, got none.");
  const outputs = (fetches ?? source.defaultFetches()).map((name) => ({ name, id: parseTensorName(name) }));
  const inputs = (feeds ?? source.defaultFeeds(outputs.map(({ id }) => id))).map((name) => {
    const id = parseTensorName(name);
    return { name, id, type: source.feedType(id), shape: source.feedShape(id) };
  });
  return { inputs, outputs };
}

export function dtypeOfPort(role: string, name: string, type: TypeName): DType {
  try {
    return asDType(type);
  } catch (error) {
    throw withContext(`The ${role} '${name}'`, error);
  }
}

/** Prunes and checks. `finish` takes the values of the variables that are left in `graph`. */
export function link(
  name: string,
  source: GraphSource,
  request: Request,
  { kernels = new XlaOpRegistry(), onWarning }: ExtensionOptions,
): { graph: Graph; finish(variableValues?: ReadonlyMap<string, HostArray>): TfProgram } {
  const graph = source.cut(
    request.inputs,
    request.outputs.map(({ id }) => id),
  );
  const linker = new Linker(source.flibDef, kernels, onWarning);
  linker.check(graph);
  for (const [i, output] of request.outputs.entries())
    dtypeOfPort("output", output.name, graph.retvals[i].inputTypes[0]);
  const inputs = request.inputs.map(
    ({ name, type, shape }): TfInput => ({
      name,
      dtype: dtypeOfPort("input", name, type),
      shape: shape?.map((size) => (size < 0 ? null : size)) ?? [],
      ...(shape === null && { unknownRank: true }),
    }),
  );
  const argumentFor = (index: number, given: readonly number[] | undefined): XlaArgument => {
    const [{ name, dtype }, declared] = [inputs[index], request.inputs[index].shape];
    const [place, pattern] = [`Input ${index} (${name})`, `${dtype}${formatPartialShape(declared)}`];
    const shape = given ?? (isFullyDefined(declared) ? declared : undefined);
    if (!shape)
      throw invalidArgument(`${place} is ${pattern}, which has open dimensions: give its shape in inputShapes`);
    if (!fitsPartialShape(declared, shape))
      throw invalidArgument(`${place}: expected a shape that fits ${pattern}, got [${shape}]`);
    return { kind: "parameter", name, type: dtype, shape };
  };
  return {
    graph,
    finish: (variableValues) => ({
      inputs,
      outputNames: request.outputs.map((output) => output.name),
      toHlo: (shapes = []) => {
        const args = inputs.map((_, i) => argumentFor(i, shapes[i]));
        return traceGraph(linker, { variableValues }, name, graph, args).module;
      },
    }),
  };
}

/** Reads a GraphDef: a message, its bytes, or its text. The program's weights may share memory with `source`. */
export async function readGraphDef(
  source: GraphDef | Uint8Array | string,
  options: GraphDefOptions = {},
): Promise<TfProgram> {
  let graphDef: GraphDef;
  if (typeof source === "string")
    graphDef = (await import("@hloom/proto/text")).parseText("tensorflow.GraphDef", tensorflow.GraphDef, source);
  else graphDef = source instanceof Uint8Array ? decodeMessage("GraphDef", tensorflow.GraphDef, source) : source;
  const graphSource = sourceOf(graphDef, options);
  return link("graph", graphSource, requestFor(graphSource, options), options).finish();
}
