// Carries pruning into functions: a call says which of its results nothing reads, and its function leaves those out.
import { type AttrMap, entryOf, readListAttr, writeAttr } from "./attr-value.js";
import { CONTROL, parseTensorName } from "./edges.js";
import type { NodeDef } from "./node.js";

const UNREAD = "_unread_results";

/** The positions of the results that a call with these attributes does not need. */
export function unreadResults(attrs: AttrMap): number[] {
  const attr = entryOf(attrs, UNREAD);
  return attr ? readListAttr(attr, "int") : [];
}

export function markUnreadResults(defs: readonly NodeDef[]): NodeDef[] {
  const read = new Map<string, Set<number>>();
  for (const { node, index } of defs.flatMap(({ input }) => input?.map(parseTensorName) ?? []))
    if (index !== CONTROL) read.set(node, (read.get(node) ?? new Set<number>()).add(index));
  return defs.map((def) => {
    const { name, op, input, attr } = def;
    const func = op?.endsWith("PartitionedCall") ? entryOf(attr, "f")?.func : undefined;
    const positions = Array.from(entryOf(attr, "Tout")?.list?.type?.keys() ?? []);
    const unread = positions.filter((position) => !read.get(name ?? "")?.has(position));
    if (!func || unread.length === 0) return def;
    const marked = { name: func.name, attr: { ...func.attr, [UNREAD]: writeAttr(unread, "int", true) } };
    return { name, op, input, attr: { ...attr, f: { func: marked } } };
  });
}
