import { invalidArgument } from "@hloom/status";
import { PlatformStore } from "#platform";
import { type CacheStore, maxBytesOf, type StoreOptions } from "./store.js";

/** In Node, `location` is a folder, which the first write makes. In a browser it names an IndexedDB database. */
export function openStore(location: string, options: StoreOptions = {}): CacheStore {
  if (typeof location === "string" && location !== "") return new PlatformStore(location, maxBytesOf(options));
  const found = typeof location === "string" ? '""' : String(location);
  throw invalidArgument(`cache: expected a folder's path, or in a browser the name of a store, got ${found}.`);
}
