import type { tensorflow } from "@hloom/proto/tensorflow";
import { invalidArgument } from "@hloom/status";
import { CONTROL, indexByName, parseTensorName } from "./edges.js";
import { FunctionLibraryDefinition } from "./function-library.js";
import { Node, type NodeDef } from "./node.js";
import { listNames, postOrder } from "./order.js";

export type GraphDef = tensorflow.GraphDef.$Properties;

export const isNextIteration = ({ op }: Node): boolean => op === "NextIteration" || op === "RefNextIteration";
export const isMerge = ({ op }: Node): boolean => op === "Merge" || op === "RefMerge";

/** All that must run before a node: its inputs, less the edge that closes a TensorFlow 1 loop. */
export function predecessors(node: Node): Node[] {
  const all = node.inputs.map((edge) => edge.node).concat(node.controlInputs);
  return isMerge(node) ? all.filter((input) => !isNextIteration(input)) : all;
}

function connect(node: Node, byName: ReadonlyMap<string, Node>): void {
  for (const name of node.def.input ?? []) {
    const { node: sourceName, index } = parseTensorName(name);
    const source = byName.get(sourceName);
    if (!source) throw invalidArgument(`${node.describe()}: Unknown input node '${name}'`);
    if (index === CONTROL) {
      node.controlInputs.push(source);
      continue;
    }
    if (source.opDef && index >= source.outputTypes.length) {
      throw invalidArgument(
        `${node.describe()}: Connecting to invalid output ${index} of source node ${source.name} which has ${source.outputTypes.length} outputs`,
      );
    }
    const [found, expected] = [source.outputTypes[index], node.inputTypes[node.inputs.length]];
    if (found && expected && found !== expected) {
      throw invalidArgument(
        `Input ${node.inputs.length} of node ${node.name} was passed ${found} from ${source.name}:${index} incompatible with expected ${expected}.`,
      );
    }
    node.inputs.push({ node: source, index });
  }
}

function inIndexOrder(nodes: readonly Node[], op: string): Node[] {
  const ordered = nodes
    .filter((node) => node.op === op)
    .sort((a, b) => a.attr("index", "int") - b.attr("index", "int"));
  for (const [i, node] of ordered.entries()) {
    const index = node.attr("index", "int");
    if (index !== i)
      throw invalidArgument(`${node.describe()}: expected index ${i}, with no gap or repeat, got ${index}`);
  }
  return ordered;
}

/**
 * Nodes that have been checked against their ops' definitions, and connected. Its arguments are its `_Arg` nodes and
 * its results are its `_Retval` nodes. A node of an unknown op is kept, for the compiler to report with the others.
 */
export class Graph {
  /** Each after its predecessors, and otherwise in the order given. */
  readonly nodes: readonly Node[];
  readonly args: readonly Node[];
  readonly retvals: readonly Node[];
  readonly flibDef: FunctionLibraryDefinition;

  /** Without `flibDef`, the functions are those of the GraphDef's own library. */
  constructor(source: GraphDef | readonly NodeDef[], flibDef?: FunctionLibraryDefinition) {
    const graphDef: GraphDef = Array.isArray(source) ? { node: source } : (source as GraphDef);
    this.flibDef = flibDef ?? new FunctionLibraryDefinition(graphDef.library);
    const byName = new Map<string, Node>();
    for (const [name, def] of indexByName(graphDef.node ?? []))
      byName.set(name, new Node(def, this.flibDef.lookUpOpDef(def.op ?? "")));
    for (const node of byName.values()) connect(node, byName);
    this.nodes = postOrder(byName.values(), predecessors, (cycle) => {
      throw invalidArgument(`The graph has a cycle, through nodes ${listNames(cycle.map(({ name }) => `'${name}'`))}`);
    });
    this.args = inIndexOrder(this.nodes, "_Arg");
    this.retvals = inIndexOrder(this.nodes, "_Retval");
  }

  toGraphDef(): GraphDef {
    return { node: this.nodes.map((node) => node.def), library: this.flibDef.toProto() };
  }
}
