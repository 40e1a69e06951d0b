import { blobStore, type Stores } from "./stored/byte-store.js";

/** The browser holds a blob outside the page's memory, and one from the Cache API on disk. */
export const stores: Stores = {
  openLocal: async () => undefined,

  async spool(stream, keeping) {
    if (!keeping) return blobStore(await new Response(stream).blob());
    await (await caches.open(keeping.cache)).put(keeping.url, new Response(stream));
    const kept = await stores.findKept(keeping);
    if (!kept) throw new Error("the browser removed it at once");
    return kept;
  },

  async findKept({ cache, url }) {
    const response = await (await caches.open(cache)).match(url);
    return response && blobStore(await response.blob());
  },

  async forget({ cache, url }) {
    await (await caches.open(cache)).delete(url);
  },
};
