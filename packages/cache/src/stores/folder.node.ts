import { mkdir, open, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type StatusCode, withContext } from "@hloom/status";
import { checkEntrySize, namesToEvict, newestFirst } from "./eviction.js";
import { type CacheStore, checkEntryName, isEntryName, type StoredEntry } from "./store.js";

/** The folder may hold the user's own files too, so only these two kinds are ever counted or removed. */
const ENTRY = ".hloom-cache";
const PARTIAL = ".hloom-partial";
/** A partial file that nothing has written to for this long was left by a process that died. */
const ABANDONED_AFTER_MS = 10 * 60_000;

const CODES: Readonly<Record<string, StatusCode>> = {
  EACCES: "PERMISSION_DENIED",
  EPERM: "PERMISSION_DENIED",
  EROFS: "PERMISSION_DENIED",
  ENOSPC: "RESOURCE_EXHAUSTED",
  EDQUOT: "RESOURCE_EXHAUSTED",
};

/** Another process may remove any file at any time. */
function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** A file for each entry. There are no locks, so a process that dies cannot hold the others up. */
export class FolderStore implements CacheStore {
  readonly location: string;
  readonly #maxBytes: number;

  constructor(folder: string, maxBytes: number) {
    this.location = resolve(folder);
    this.#maxBytes = maxBytes;
  }

  read(name: string): Promise<Uint8Array | undefined> {
    return this.#attempt("read", async () => {
      const path = this.#path(name);
      const bytes = await readFile(path).catch(unlessGone);
      if (!bytes) return undefined;
      const now = new Date();
      // A folder that is read-only still serves its entries.
      await utimes(path, now, now).catch(() => undefined);
      return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    });
  }

  peek(name: string, length: number): Promise<Uint8Array | undefined> {
    return this.#attempt("read", async () => {
      const file = await open(this.#path(name)).catch(unlessGone);
      if (!file) return undefined;
      try {
        const start = new Uint8Array(Math.min(length, (await file.stat()).size));
        return start.subarray(0, (await file.read(start, 0, start.length, 0)).bytesRead);
      } finally {
        await file.close();
      }
    });
  }

  write(name: string, parts: readonly Uint8Array[]): Promise<void> {
    return this.#attempt("write to", async () => {
      const path = this.#path(name);
      checkEntrySize(parts, this.#maxBytes);
      await mkdir(this.location, { recursive: true });
      const partial = join(this.location, crypto.randomUUID() + PARTIAL);
      try {
        // No fsync: what a power cut tears, the entry's checksum catches.
        await writeFile(partial, parts, { flag: "wx" });
        await rename(partial, path).catch(unlessGone);
      } finally {
        await rm(partial, { force: true });
      }
      await this.#remove(namesToEvict(await this.#files(ENTRY), name, this.#maxBytes), ENTRY);
      const abandoned = (await this.#files(PARTIAL)).filter((file) => Date.now() - file.lastUsed > ABANDONED_AFTER_MS);
      await this.#remove(namesOf(abandoned), PARTIAL);
    });
  }

  delete(name: string): Promise<void> {
    return this.#attempt("remove from", () => rm(this.#path(name), { force: true }));
  }

  list(): Promise<StoredEntry[]> {
    return this.#attempt("list", async () => newestFirst(await this.#files(ENTRY)));
  }

  clear(): Promise<void> {
    return this.#attempt("clear", async () => {
      for (const kind of [ENTRY, PARTIAL]) await this.#remove(namesOf(await this.#files(kind)), kind);
    });
  }

  #path(name: string): string {
    return join(this.location, checkEntryName(name) + ENTRY);
  }

  async #files(kind: string): Promise<StoredEntry[]> {
    const names = ((await readdir(this.location).catch(unlessGone)) ?? [])
      .filter((file) => file.endsWith(kind))
      .map((file) => file.slice(0, -kind.length))
      .filter(isEntryName);
    const stats = await Promise.all(names.map((name) => stat(join(this.location, name + kind)).catch(unlessGone)));
    return stats.flatMap((file, i) =>
      file?.isFile() ? [{ name: names[i], bytes: file.size, lastUsed: file.mtimeMs }] : [],
    );
  }

  async #remove(names: readonly string[], kind: string): Promise<void> {
    await Promise.all(names.map((name) => rm(join(this.location, name + kind), { force: true })));
  }

  async #attempt<T>(verb: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const code = CODES[(error as NodeJS.ErrnoException).code ?? ""] ?? "FAILED_PRECONDITION";
      throw withContext(`Cannot ${verb} the cache at ${this.location}`, error, code);
    }
  }
}

const namesOf = (files: readonly StoredEntry[]): string[] => files.map(({ name }) => name);
