import type { Block, KernelBuffer, MemoryType, Statement } from "@hloom/compiler/loop";
import type { Addresses } from "./addresses.js";

export type Store = Extract<Statement, { kind: "store" }>;

export const ELEMENT_BYTES: Record<MemoryType, number> = {
  s8: 1,
  u8: 1,
  s16: 2,
  u16: 2,
  i32: 4,
  f32: 4,
  i64: 8,
  f64: 8,
};

/**
 * The runs of stores in `block` that fill `size` aligned bytes in order, with nothing between them that could see
 * memory. So each run can be made as one store, where its last stands.
 */
export function storeGroups(block: Block, size: number, addresses: Addresses): Store[][] {
  const groups: Store[][] = [];
  const open = new Map<KernelBuffer, { base: string; next: number; stores: Store[] }>();
  for (const statement of block) {
    if (statement.kind !== "store") {
      if (statement.kind !== "let" || statement.operation.op === "load") open.clear();
      continue;
    }
    const { buffer, element } = statement.access;
    const { base, alignment, offset } = addresses.placeOf(statement.access);
    const run = open.get(buffer);
    open.delete(buffer);
    const stores = offset % size === 0 ? [] : run?.base === base && run.next === offset ? run.stores : undefined;
    if (!stores || alignment < size) continue;
    stores.push(statement);
    const next = offset + ELEMENT_BYTES[element];
    if (next % size === 0) groups.push(stores);
    else open.set(buffer, { base, next, stores });
  }
  return groups;
}
