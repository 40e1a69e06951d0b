import { invalidArgument } from "@hloom/status";
import { type NodeDef, nodeDef } from "./node.js";
import { postOrder } from "./order.js";

export const CONTROL = -1;

export interface TensorId {
  readonly node: string;
  /** `CONTROL` for `^node`. */
  readonly index: number;
}

/** Reads `node`, `node:k` or `^node`. */
export function parseTensorName(name: string): TensorId {
  if (name.startsWith("^")) return { node: name.slice(1), index: CONTROL };
  const match = /:(\d+)$/.exec(name);
  return match ? { node: name.slice(0, match.index), index: Number(match[1]) } : { node: name, index: 0 };
}

export const formatTensorName = ({ node, index }: TensorId): string =>
  index === CONTROL ? `^${node}` : `${node}:${index}`;

export function indexByName(defs: readonly NodeDef[]): Map<string, NodeDef> {
  const byName = new Map<string, NodeDef>();
  for (const def of defs) {
    if (byName.has(def.name ?? "")) throw invalidArgument(`Node '${def.name}' is not unique`);
    byName.set(def.name ?? "", def);
  }
  return byName;
}

/** `wanted`, or the nearest name that is not taken. */
export function freshName(wanted: string, taken: { has(name: string): boolean }): string {
  let name = wanted;
  for (let suffix = 1; taken.has(name); suffix++) name = `${wanted}_${suffix}`;
  return name;
}

/** XLA ignores assertions, and so what only their messages need. The condition still says which branch one is in. */
function withoutMessage(def: NodeDef): NodeDef {
  const [condition, ...rest] = def.input ?? [];
  if (def.op !== "Assert" || !condition) return def;
  return nodeDef(def.name ?? "", "Identity", [condition, ...rest.filter((edge) => edge[0] === "^")], { T: "pred" });
}

/** The nodes that `roots` depend on, in the order that they had. An edge to no node is left for `Graph` to report. */
export function prune(defs: readonly NodeDef[], roots: readonly string[]): NodeDef[] {
  const byName = indexByName(defs.map(withoutMessage));
  const inputsOf = (name: string) => (byName.get(name)?.input ?? []).map((edge) => parseTensorName(edge).node);
  const kept = new Set(postOrder(roots, inputsOf));
  return Array.from(byName.values()).filter((def) => kept.has(def.name ?? ""));
}
