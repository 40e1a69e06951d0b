import { invalidArgument } from "@hloom/status";

export interface StoredEntry {
  readonly name: string;
  readonly bytes: number;
  /** When it was last written or read, in milliseconds since 1970. */
  readonly lastUsed: number;
}

export interface StoreOptions {
  /** After a write, the entries that were used longest ago go until the rest fit in this. By default 1 GiB. */
  readonly maxBytes?: number;
}

/** Named bytes that outlast the process. Any number of processes or pages may share one store. */
export interface CacheStore {
  /** Where it is, for messages. */
  readonly location: string;
  /** The whole entry, which counts as a use of it. */
  read(name: string): Promise<Uint8Array | undefined>;
  /** At most the first `length` bytes. It does not count as a use. */
  peek(name: string, length: number): Promise<Uint8Array | undefined>;
  /** Atomic: a reader gets the old entry or all of the new one. `RESOURCE_EXHAUSTED` if it alone passes the bound. */
  write(name: string, parts: readonly Uint8Array[]): Promise<void>;
  delete(name: string): Promise<void>;
  /** The most recently used first. */
  list(): Promise<StoredEntry[]>;
  /** Removes every entry, and nothing else. */
  clear(): Promise<void>;
}

const DEFAULT_MAX_BYTES = 2 ** 30;

export function maxBytesOf({ maxBytes = DEFAULT_MAX_BYTES }: StoreOptions): number {
  if (typeof maxBytes === "number" && maxBytes > 0) return maxBytes;
  throw invalidArgument(`maxBytes: expected a number above 0, got ${JSON.stringify(maxBytes)}.`);
}

export const isEntryName = (name: string): boolean => /^\w[\w-]{0,179}$/.test(name);

/** No name can reach outside a store, or mean something to a file system. */
export function checkEntryName(name: string): string {
  if (isEntryName(name)) return name;
  throw invalidArgument(
    `A cache entry's name: expected up to 180 letters, digits, "_" and "-", got ${JSON.stringify(name)}.`,
  );
}
