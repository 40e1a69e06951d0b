import { HloomError } from "@hloom/status";
import type { StoredEntry } from "./store.js";

export const newestFirst = (entries: readonly StoredEntry[]): StoredEntry[] =>
  entries.toSorted((a, b) => b.lastUsed - a.lastUsed || (a.name < b.name ? -1 : 1));

/** The size of an entry that is about to be written. */
export function checkEntrySize(parts: readonly Uint8Array[], maxBytes: number): number {
  const bytes = parts.reduce((sum, part) => sum + part.length, 0);
  if (bytes <= maxBytes) return bytes;
  throw new HloomError("RESOURCE_EXHAUSTED", `the entry has ${bytes} bytes, and the cache holds at most ${maxBytes}`);
}

/** The names that must go so that the rest fit. The one just `written` stays, whatever the clocks say. */
export function namesToEvict(entries: readonly StoredEntry[], written: string, maxBytes: number): string[] {
  let total = entries.find(({ name }) => name === written)?.bytes ?? 0;
  const evicted: string[] = [];
  for (const { name, bytes } of newestFirst(entries)) {
    if (name === written) continue;
    total += bytes;
    if (total > maxBytes) evicted.push(name);
  }
  return evicted;
}
