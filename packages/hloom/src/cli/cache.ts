import type { Command } from "commander";
import { counted, formatBytes, formatTable } from "./format.js";

/** Enough to tell entries apart. */
const KEY_DIGITS = 12;

const openCache = async (folder: string) => new (await import("@hloom/cache")).ExecutableCache(folder);

const total = (entries: readonly { bytes: number }[]): string =>
  `${counted(entries.length, "executable")}, ${formatBytes(entries.reduce((sum, { bytes }) => sum + bytes, 0))}`;

async function list(folder: string): Promise<void> {
  const entries = await (await openCache(folder)).list();
  const rows = entries.map(({ name, program = "?", platform = "?", bytes, lastUsed }) => [
    name.slice(0, KEY_DIGITS),
    program,
    platform,
    formatBytes(bytes),
    new Date(lastUsed).toISOString(),
  ]);
  if (rows.length > 0) console.log(formatTable([["key", "program", "backend", "size", "last used"], ...rows], ""));
  console.log(total(entries));
}

async function clear(folder: string): Promise<void> {
  const cache = await openCache(folder);
  const entries = await cache.store.list();
  await cache.clear();
  console.log(`removed ${total(entries)}`);
}

export function addCacheCommand(hloom: Command): void {
  const cache = hloom.command("cache").description("list or clear a folder that --cache fills");
  cache.command("list").description("show the entries, the last used first").argument("<folder>").action(list);
  cache.command("clear").description("remove the entries, and nothing else").argument("<folder>").action(clear);
}
