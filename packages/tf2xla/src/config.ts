import { int64ToNumber } from "@hloom/proto";
import type { tensorflow } from "@hloom/proto/tensorflow";
import { invalidArgument, withContext } from "@hloom/status";
import { Linker } from "./compiler/compilation.js";
import { type CompilationResult, traceGraph, type XlaArgument } from "./compiler/xla-compiler.js";
import { typeNameOf } from "./graph/data-types.js";
import type { TensorId } from "./graph/edges.js";
import type { GraphDef } from "./graph/graph.js";
import { fullShapeOf, type ShapeProto } from "./graph/tensor-proto.js";
import { XlaOpRegistry } from "./kernels/registry.js";
import { dtypeOfPort, type ExtensionOptions, sourceOf } from "./program.js";

export type Config = tensorflow.tf2xla.Config.$Properties;

function idOf(id: tensorflow.tf2xla.TensorId.$Properties | null | undefined): TensorId {
  if (!id?.nodeName) throw invalidArgument("TensorId node_name must be non-empty");
  const index = int64ToNumber(id.outputIndex);
  if (index < 0) throw invalidArgument("TensorId output_index must be positive");
  return { node: id.nodeName, index };
}

function checkNames(kind: string, entries: readonly { name?: string | null }[]): void {
  const names = new Set<string>();
  for (const { name } of entries) {
    if (name && names.has(name)) throw invalidArgument(`duplicate ${kind} name: ${name}`);
    if (name) names.add(name);
  }
  const clash = Array.from(names).find((name) => names.has(`${name}_data`));
  if (clash) throw invalidArgument(`conflicting ${kind} name: ${clash} and ${clash}_data`);
}

function shapeOf(place: string, proto: ShapeProto | null | undefined): readonly number[] {
  try {
    return fullShapeOf(proto);
  } catch (error) {
    throw withContext(place, error);
  }
}

/**
 * Compiles what `config` asks of a graph. The parameters are the feeds and then the variables. The result is a tuple
 * of the fetches and then the variables that are not read-only. A feed without a shape is a scalar.
 */
export function convertGraphDefToXla(
  graphDef: GraphDef,
  config: Config,
  options: ExtensionOptions = {},
): CompilationResult {
  const [feeds, fetches, variables] = [config.feed ?? [], config.fetch ?? [], config.variable ?? []];
  checkNames("feed", feeds);
  checkNames("fetch", fetches);
  checkNames("variable", variables);
  if (fetches.length === 0) throw invalidArgument("fetches must be specified");
  const source = sourceOf(graphDef, options);
  const fed = feeds.map((feed) => {
    const id = idOf(feed.id);
    const name = feed.name || id.node;
    const type = feed.type ? typeNameOf(feed.type) : source.feedType(id);
    const shape = shapeOf(`The feed '${name}'`, feed.shape);
    const arg: XlaArgument = { kind: "parameter", name, type: dtypeOfPort("feed", name, type), shape };
    return { id, type, arg, isRef: false };
  });
  const held = variables.map((variable) => {
    const id = idOf({ nodeName: variable.nodeName });
    const node = source.nodeOf(id, "variable");
    const name = variable.name || id.node;
    const type = dtypeOfPort("variable", name, variable.type ? typeNameOf(variable.type) : node.attr("dtype", "type"));
    const shape = shapeOf(`The variable '${name}'`, variable.shape ?? node.findAttr("shape")?.shape);
    const arg: XlaArgument = { kind: "resource", name, type, shape, writable: !variable.readonly };
    return { id, type: source.feedType(id), arg, isRef: source.feedType(id) !== "resource" };
  });
  const all = [...fed, ...held];
  const graph = source.cut(
    all,
    fetches.map(({ id }) => idOf(id)),
  );
  const linker = new Linker(source.flibDef, options.kernels ?? new XlaOpRegistry(), options.onWarning);
  linker.check(graph);
  const refArguments = new Set(Array.from(all.keys()).filter((i) => all[i].isRef));
  return traceGraph(
    linker,
    { refArguments },
    "graph",
    graph,
    all.map(({ arg }) => arg),
  );
}
