// A part of a graph as a function of the library, which is what `DeviceCompiler` compiles.
import { XlaOp } from "@hloom/hlo";
import { isResource } from "../compiler/values.js";
import { writeAttr } from "../graph/attr-value.js";
import { freshName } from "../graph/edges.js";
import { graphToFunctionDef } from "../graph/function-def.js";
import { Graph } from "../graph/graph.js";
import { type Edge, type Node, type NodeDef, nodeDef } from "../graph/node.js";
import { postOrder } from "../graph/order.js";
import { isTableOp, isVariableOp, variableName } from "../graph/writes.js";
import type { Discovery, Site } from "./discovery.js";
import { edgeName, inputsOf, nodesOf, sourcesOf, type Unit } from "./units.js";
import { Fixed, TEXT } from "./values.js";

export interface Cluster {
  /** That of its function. */
  readonly name: string;
  readonly nodeCount: number;
  /** Whether cutting it smaller has yet to be tried. */
  readonly isDivisible: boolean;
}

/** A cluster with its place in the graph. */
export interface PlacedCluster extends Cluster, Pick<Discovery, "units" | "constants" | "signatures"> {
  /** The nodes outside it that it waits for. */
  readonly sources: readonly Node[];
  readonly args: readonly Edge[];
  /** The inputs that are built into it. */
  readonly fixed: readonly { readonly edge: Edge; readonly value: Fixed }[];
  /** Those that can change, which are arguments after `args`. */
  readonly variables: readonly string[];
  readonly results: readonly Edge[];
  /** The handles and strings that leave it, which are no arrays. */
  readonly passed: readonly { readonly edge: Edge; readonly value: Fixed }[];
  /** Its nodes that something outside waits for. */
  readonly exits: readonly Node[];
}

const isHandleOp = ({ op }: Node): boolean => isVariableOp(op) || isTableOp(op);
const distinct = (edges: readonly Edge[]): Edge[] => Array.from(new Map(edges.map((e) => [edgeName(e), e])).values());
const typeAt = ({ node, index }: Edge) => node.outputTypes[index];

/** Adds the cluster's function to the library. */
export function buildCluster(
  site: Site,
  { units, constants, signatures, tracedAt }: Discovery,
  handleOf: (node: Node) => Fixed,
  isDivisible: boolean,
): PlacedCluster {
  const { flibDef } = site.linker;
  const nodes = units.flatMap((unit: Unit) => nodesOf(unit));
  const inside = new Set(nodes);
  const inputs = distinct(units.flatMap(inputsOf).filter(({ node }) => !inside.has(node)));
  const args = inputs.filter((edge) => !(site.valueAt(edge) instanceof Fixed));
  const fixed = inputs.flatMap((edge) => {
    const value = site.valueAt(edge);
    return value instanceof Fixed ? [{ edge, value }] : [];
  });
  const usesOutside = (node: Node) => site.uses.get(node)?.filter(({ user }) => !inside.has(user)) ?? [];
  const outputs = distinct(nodes.flatMap(usesOutside).flatMap(({ edge }) => edge ?? []));
  const results = outputs.filter((edge) => tracedAt(edge) instanceof XlaOp);
  const passed = outputs.flatMap((edge) => {
    const value = tracedAt(edge);
    return value instanceof XlaOp ? [] : [{ edge, value: isResource(value) ? handleOf(value.node as Node) : TEXT }];
  });

  const defs: NodeDef[] = [];
  const taken = new Set(nodes.map(({ name }) => name));
  const add = (def: NodeDef): string => {
    const name = freshName(def.name ?? "", taken);
    taken.add(name);
    defs.push({ ...def, name });
    return name;
  };
  const copies = new Map<Fixed, string>();
  const recipe = postOrder(
    fixed.map(({ value }) => value),
    ({ inputs }) => inputs,
  );
  for (const value of recipe) {
    const { name, op, def } = value.node;
    // Its name may change, and a variable goes by that unless it has a shared one.
    const attr = isHandleOp(value.node)
      ? { ...def.attr, shared_name: writeAttr(variableName(def), "string") }
      : def.attr;
    const input = value.inputs.map((source) => copies.get(source) as string);
    copies.set(value, `${add({ name, op, attr, input })}:${value.index}`);
  }
  const outer = new Map(fixed.map(({ edge, value }) => [edgeName(edge), copies.get(value) as string]));
  for (const [index, edge] of args.entries())
    outer.set(edgeName(edge), add(nodeDef(`arg${index}`, "_Arg", [], { T: typeAt(edge), index })));
  for (const { name, op, def, inputs, controlInputs } of nodes) {
    const controls = controlInputs.filter((source) => inside.has(source)).map((source) => `^${source.name}`);
    const input = inputs.map((edge) => outer.get(edgeName(edge)) ?? edgeName(edge));
    defs.push({ name, op, attr: def.attr, input: input.concat(controls) });
  }
  for (const [index, edge] of results.entries())
    add(nodeDef(`result${index}`, "_Retval", [edgeName(edge)], { T: typeAt(edge), index }));
  const name = freshName("cluster", { has: (wanted) => flibDef.find(wanted) !== undefined });
  flibDef.addFunctionDef(graphToFunctionDef(new Graph(defs, flibDef), name));

  const handles = [...recipe.map(({ node }) => node), ...nodes].filter(isHandleOp);
  return {
    name,
    nodeCount: nodes.length,
    isDivisible,
    units,
    constants,
    signatures,
    sources: Array.from(new Set(units.flatMap(sourcesOf))).filter((source) => !inside.has(source)),
    args,
    fixed,
    variables: Array.from(new Set(handles.map(({ def }) => variableName(def)))).filter((one) => site.mutable.has(one)),
    results,
    passed,
    exits: nodes.filter((node) => usesOutside(node).length > 0),
  };
}
