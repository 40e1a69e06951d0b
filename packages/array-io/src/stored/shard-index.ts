import { invalidArgument, withContext } from "@hloom/status";
import { isSize } from "../elements.js";

/** A `model.safetensors.index.json`. */
export interface ShardIndex {
  /** By the URL of each shard, the arrays that are in it. */
  readonly shards: ReadonlyMap<string, readonly string[]>;
  /** Of their data, if it says. */
  readonly totalBytes: number | undefined;
}

/** Whether a file that is not a `.safetensors` starts as a JSON object does. */
export const isJsonObject = (start: Uint8Array): boolean => /^\s*\{/.test(new TextDecoder().decode(start));

const BACKSLASH_OR_LONE_SURROGATE = /[\\\p{Surrogate}]/u;

/**
 * A shard lies beside its index or below it, so that an index cannot name any other file or host. It keeps the index's
 * query, which may hold an access token.
 */
function shardUrl(name: string, file: unknown, base: URL): string {
  const steps = typeof file === "string" ? file.split("/") : [""];
  if (steps.every((step) => !["", ".", ".."].includes(step) && !BACKSLASH_OR_LONE_SURROGATE.test(step)))
    return new URL(steps.map(encodeURIComponent).join("/") + base.search, base).href;
  throw invalidArgument(
    `weight_map[${JSON.stringify(name)}]: expected the name of a file in the index's folder, found ${typeof file === "string" ? JSON.stringify(file) : typeof file}`,
  );
}

export function parseShardIndex(bytes: Uint8Array, base: URL | undefined): ShardIndex {
  let json: { weight_map?: unknown; metadata?: { total_size?: unknown } };
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw withContext("The index of shards is damaged", error, "DATA_LOSS");
  }
  const { weight_map: map, metadata } = json;
  if (typeof map !== "object" || map === null || Array.isArray(map))
    throw invalidArgument('Expected an index of shards, with a "weight_map" from names to files, found other JSON');
  if (!base || /^(data|blob):$/.test(base.protocol))
    throw invalidArgument("An index of shards names files beside itself. Pass its own URL, or a list of the shards");
  const shards = new Map<string, string[]>();
  for (const [name, file] of Object.entries(map)) {
    const url = shardUrl(name, file, base);
    if (!shards.get(url)?.push(name)) shards.set(url, [name]);
  }
  if (shards.size === 0) throw invalidArgument('The "weight_map" of the index of shards names no array');
  const total = metadata?.total_size;
  return { shards, totalBytes: isSize(total) ? total : undefined };
}
