import type { Frame } from "../compiler/frames.js";
import type { Graph } from "../graph/graph.js";
import { type Edge, Node } from "../graph/node.js";

/** What a cluster is made of. A TensorFlow 1 loop is in one whole, or not at all. */
export type Unit = Node | Frame;

export const nodesOf = (unit: Unit): Node[] => (unit instanceof Node ? [unit] : unit.steps.flatMap(nodesOf));
export const entriesOf = (unit: Unit): readonly Node[] => (unit instanceof Node ? [unit] : unit.enters);
export const inputsOf = (unit: Unit): Edge[] => entriesOf(unit).flatMap(({ inputs }) => inputs);

/** The nodes that have to run before a unit. */
export const sourcesOf = (unit: Unit): Node[] =>
  entriesOf(unit).flatMap(({ inputs, controlInputs }) => inputs.map(({ node }) => node).concat(controlInputs));

export const edgeName = ({ node, index }: Edge): string => `${node.name}:${index}`;

export interface Use {
  readonly user: Node;
  /** Absent for a control edge. */
  readonly edge?: Edge;
}

export type Uses = ReadonlyMap<Node, readonly Use[]>;

export function usesIn({ nodes }: Graph): Uses {
  const uses = new Map(nodes.map((node): [Node, Use[]] => [node, []]));
  for (const user of nodes) {
    for (const edge of user.inputs) uses.get(edge.node)?.push({ user, edge });
    for (const source of user.controlInputs) uses.get(source)?.push({ user });
  }
  return uses;
}

/** Those of `units` that neither are among `roots` nor depend on one. Each comes after its sources, here and below. */
export function independentOf(units: readonly Unit[], roots: readonly Unit[]): Unit[] {
  const dropped = new Set(roots.flatMap(nodesOf));
  return units.filter((unit) => {
    const nodes = nodesOf(unit);
    if (!dropped.has(nodes[0]) && !sourcesOf(unit).some((source) => dropped.has(source))) return true;
    for (const node of nodes) dropped.add(node);
    return false;
  });
}

/** `roots`, and those of `units` that they depend on. */
export function neededBy(units: readonly Unit[], roots: readonly Unit[]): Unit[] {
  const needed = new Set(roots.flatMap(nodesOf));
  const isNeeded = (unit: Unit) => {
    if (!nodesOf(unit).some((node) => needed.has(node))) return false;
    for (const source of sourcesOf(unit)) needed.add(source);
    return true;
  };
  return units.toReversed().filter(isNeeded).reverse();
}
