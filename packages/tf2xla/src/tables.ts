// Fills the lookup tables that a graph uses, by running the nodes that initialise them.
import type { XlaOp } from "@hloom/hlo";
import { type HostArray, isDType, readScalar } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { Linker, newCompilation } from "./compiler/compilation.js";
import { executeGraph } from "./compiler/executor.js";
import type { NodeContext } from "./compiler/node-context.js";
import { tableParts } from "./compiler/ops/tables.js";
import { Tracer } from "./compiler/tracer.js";
import { parseTensorName, prune } from "./graph/edges.js";
import { type GraphSource, isPlaceholder } from "./graph/feeds.js";
import { Graph } from "./graph/graph.js";
import type { Node, NodeDef } from "./graph/node.js";
import { postOrder } from "./graph/order.js";
import { calleeNames, isTableOp, variableName } from "./graph/writes.js";
import type { XlaOpKernel } from "./kernels/context.js";
import { checkDimensions, checkRank, tabulate } from "./kernels/lib/checks.js";
import { take } from "./kernels/lib/indexing.js";
import { XlaOpRegistry } from "./kernels/registry.js";

const FILLS = ["LookupTableImportV2", "InitializeTableV2"];

/** Those of strings are left empty, which matters only if something looks into one. */
export const numericTables = ({ nodes }: Graph): Node[] =>
  nodes.filter(
    (node) => isTableOp(node.op) && ["key_dtype", "value_dtype"].every((name) => isDType(node.attr(name, "type"))),
  );

/** The nodes that fill the tables of `graph`. A restore op fills them too, but from a file that it is fed. */
export function tableInitializers({ defs, flibDef }: GraphSource, graph: Graph): Graph {
  const wanted = new Set(numericTables(graph).map(({ def }) => variableName(def)));
  if (wanted.size === 0) return new Graph([], flibDef);
  const handles = new Set(defs.filter((def) => isTableOp(def.op) && wanted.has(variableName(def))).map((d) => d.name));
  const bodyOf = (def: NodeDef) => calleeNames(def).flatMap((name) => flibDef.find(name)?.nodeDef ?? []);
  const roots = defs
    .filter(({ input }) => input?.some((edge) => handles.has(parseTensorName(edge).node)))
    .filter((def) => postOrder([def], bodyOf).some(({ op }) => FILLS.includes(op ?? "")))
    .map(({ name }) => name ?? "")
    .filter((name) => !prune(defs, [name]).some(isPlaceholder));
  return new Graph(prune(defs, roots), flibDef);
}

/** Of equal keys, the last counts. */
function sortedByKey(tracer: Tracer, keys: XlaOp, values: XlaOp): HostArray[] {
  checkRank("the keys", keys, 1);
  checkDimensions("the values, up to their own axes,", values.dimensions.slice(0, 1), keys.dimensions);
  const evaluate = (op: XlaOp) => {
    const value = tracer.neededValueOf(op);
    if (value) return value;
    throw invalidArgument("expected the contents of a table to be constants, of at most 64 MB");
  };
  const given = evaluate(keys);
  const places = new Map(tabulate(given.data.length, (i) => [readScalar(given, i), i]));
  const order = Array.from(places)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, i]) => i);
  return [keys, values].map((op) => evaluate(take(op, 0, order)));
}

/** Puts the tables' contents among `saved`, which may have some from a checkpoint, as yet unsorted. */
export function fillTables(graph: Graph, initializers: Graph, saved: Map<string, HostArray>): void {
  const tracer = new Tracer("initializers");
  const store = (table: string, keys: XlaOp, values: XlaOp) => {
    for (const [i, array] of sortedByKey(tracer, keys, values).entries()) saved.set(tableParts(table)[i], array);
    return [];
  };
  for (const name of numericTables(graph).map(({ def }) => variableName(def))) {
    const [keys, values] = tableParts(name).map((part) => saved.get(part));
    if (keys && values) store(name, tracer.constant(keys), tracer.constant(values));
  }
  const fill: XlaOpKernel = (context) =>
    store((context as NodeContext).resource(0).name, context.input("keys"), context.input("values"));
  const kernels = new XlaOpRegistry();
  for (const op of FILLS) kernels.register(op, fill);
  const linker = new Linker(graph.flibDef, kernels);
  linker.check(initializers);
  executeGraph(newCompilation(linker, tracer, { variableValues: saved }), initializers, []);
}
