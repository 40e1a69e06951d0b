import { withContext } from "@hloom/status";
import { checkEntrySize, namesToEvict, newestFirst } from "./eviction.js";
import { type CacheStore, checkEntryName, type StoredEntry } from "./store.js";

/** Sizes and times are kept apart from the contents, so that a listing or a use does not move the contents. */
interface Tables {
  readonly entries: IDBObjectStore;
  readonly contents: IDBObjectStore;
}

const TABLES = ["entries", "contents"];

const settled = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** One IndexedDB database. Each operation is one transaction, so tabs and workers can share it. */
export class IndexedDbStore implements CacheStore {
  readonly location: string;
  readonly #maxBytes: number;

  constructor(name: string, maxBytes: number) {
    this.location = `hloom-cache:${name}`;
    this.#maxBytes = maxBytes;
  }

  read(name: string): Promise<Uint8Array | undefined> {
    return this.#transact("read", "readwrite", async ({ entries, contents }) => {
      const bytes: unknown = await settled(contents.get(checkEntryName(name)));
      if (!(bytes instanceof Uint8Array)) return undefined;
      entries.put({ name, bytes: bytes.length, lastUsed: Date.now() }, name);
      return bytes;
    });
  }

  peek(name: string, length: number): Promise<Uint8Array | undefined> {
    return this.#transact("read", "readonly", async ({ contents }) => {
      const bytes: unknown = await settled(contents.get(checkEntryName(name)));
      return bytes instanceof Uint8Array ? bytes.slice(0, length) : undefined;
    });
  }

  write(name: string, parts: readonly Uint8Array[]): Promise<void> {
    return this.#transact("write to", "readwrite", async (tables) => {
      const bytes = new Uint8Array(checkEntrySize(parts, this.#maxBytes));
      let at = 0;
      for (const part of parts) {
        bytes.set(part, at);
        at += part.length;
      }
      tables.contents.put(bytes, checkEntryName(name));
      tables.entries.put({ name, bytes: bytes.length, lastUsed: Date.now() }, name);
      const entries = await settled<StoredEntry[]>(tables.entries.getAll());
      for (const evicted of namesToEvict(entries, name, this.#maxBytes)) remove(tables, evicted);
    });
  }

  delete(name: string): Promise<void> {
    return this.#transact("remove from", "readwrite", async (tables) => remove(tables, checkEntryName(name)));
  }

  list(): Promise<StoredEntry[]> {
    return this.#transact("list", "readonly", async ({ entries }) => newestFirst(await settled(entries.getAll())));
  }

  clear(): Promise<void> {
    return this.#transact("clear", "readwrite", async ({ entries, contents }) => {
      entries.clear();
      contents.clear();
    });
  }

  /** The database is open only meanwhile, so that it never blocks a page that deletes it. */
  async #transact<T>(verb: string, mode: IDBTransactionMode, work: (tables: Tables) => Promise<T>): Promise<T> {
    let database: IDBDatabase | undefined;
    try {
      const opening = indexedDB.open(this.location, 1);
      opening.onupgradeneeded = () => {
        for (const table of TABLES) opening.result.createObjectStore(table);
      };
      database = await settled(opening);
      const transaction = database.transaction(TABLES, mode);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const [entries, contents] = TABLES.map((table) => transaction.objectStore(table));
      return (await Promise.all([work({ entries, contents }), committed]))[0];
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw withContext(
        `Cannot ${verb} the cache at ${this.location}`,
        error,
        isFull ? "RESOURCE_EXHAUSTED" : "UNAVAILABLE",
      );
    } finally {
      database?.close();
    }
  }
}

function remove({ entries, contents }: Tables, name: string): void {
  entries.delete(name);
  contents.delete(name);
}
