import { compileInWorker, type HostArray, key, toNested } from "hloom/worker";
import type { PriceRequest } from "./request.js";

/** Compiles `price` of model/export.py, or finds it in the cache. A worker runs it, so the server is never blocked. */
export async function loadPricer(cache: string) {
  const fn = await compileInWorker(new URL("../model/exported/", import.meta.url), { backend: "cpu", cache });
  return {
    /** "compiler" on the first start, and "cache" after that. */
    origin: fn.origin,
    async price({ seed, ...numbers }: PriceRequest, signal: AbortSignal) {
      const result = await fn.call<Record<string, HostArray>>({ ...numbers, key: key(seed) }, { signal });
      return Object.fromEntries(Object.entries(result).map(([name, array]) => [name, toNested(array)]));
    },
  };
}

export type Pricer = Awaited<ReturnType<typeof loadPricer>>;
