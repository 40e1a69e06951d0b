import type { Command } from "commander";
import { counted, formatBytes, formatTable } from "./format.js";
import { addJson, type JsonFlag, printJson } from "./json.js";
import { addExamples } from "./options.js";

/** Enough to tell entries apart. */
const KEY_DIGITS = 12;

const openCache = async (folder: string) => new (await import("@hloom/cache")).ExecutableCache(folder);

const bytesIn = (entries: readonly { bytes: number }[]): number => entries.reduce((sum, { bytes }) => sum + bytes, 0);

const total = (entries: readonly { bytes: number }[]): string =>
  `${counted(entries.length, "executable")}, ${formatBytes(bytesIn(entries))}`;

async function list(folder: string, { json }: JsonFlag): Promise<void> {
  const entries = await (await openCache(folder)).list();
  if (json) return printJson({ entries });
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

async function clear(folder: string, { json }: JsonFlag): Promise<void> {
  const cache = await openCache(folder);
  const entries = await cache.store.list();
  await cache.clear();
  if (json) printJson({ removed: entries.length, bytes: bytesIn(entries) });
  else console.log(`removed ${total(entries)}`);
}

export function addCacheCommand(hloom: Command): void {
  const cache = hloom.command("cache").description("list or clear a folder that --cache fills");
  addJson(cache.command("list")).description("show the entries, the last used first").argument("<folder>").action(list);
  addJson(cache.command("clear"))
    .description("remove the entries, and nothing else")
    .argument("<folder>")
    .action(clear);
  addExamples(cache, "hloom cache list .hloom-cache", "hloom cache clear .hloom-cache");
}
