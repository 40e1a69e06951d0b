import { createHash, randomUUID } from "node:crypto";
import { close, fstatSync, open, read } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { HloomError } from "@hloom/status";
import { fileError } from "./file-error.js";
import type { ByteStore, Keeping, Stores } from "./stored/byte-store.js";

/** One call of `read` takes less than 2 GiB. */
const MAX_READ_BYTES = 2 ** 30;

const closeQuietly = (descriptor: number): void => close(descriptor, () => {});
const forgotten = new FinalizationRegistry(closeQuietly);

/** It stays readable if it is removed or replaced. One that is written over is refused from then on. */
async function openFile(path: string): Promise<ByteStore> {
  const descriptor = await promisify(open)(path, "r");
  const stats = fstatSync(descriptor);
  if (stats.isDirectory()) {
    closeQuietly(descriptor);
    throw Object.assign(new Error(), { code: "EISDIR" });
  }
  let isOpen = true;
  const store: ByteStore = {
    size: stats.size,
    async read(start, end, spare = new Uint8Array(end - start)) {
      if (!isOpen) throw new HloomError("FAILED_PRECONDITION", "it has been closed");
      let [done, last] = [0, 1];
      for (; done < spare.length && last > 0; done += last) {
        const length = Math.min(spare.length - done, MAX_READ_BYTES);
        last = (await promisify(read)(descriptor, spare, done, length, start + done)).bytesRead;
      }
      const now = fstatSync(descriptor);
      if (done === spare.length && now.size === stats.size && now.mtimeMs === stats.mtimeMs) return spare;
      throw new HloomError("DATA_LOSS", "it has been written to since it was opened. Load it again");
    },
    close() {
      if (!isOpen) return;
      isOpen = false;
      forgotten.unregister(store);
      closeQuietly(descriptor);
    },
  };
  forgotten.register(store, descriptor, store);
  return store;
}

const pathOf = ({ cache, url }: Keeping): string =>
  join(cache, "downloads", createHash("sha256").update(url.href).digest("hex"));

export const stores: Stores = {
  async openLocal(url) {
    if (url.protocol !== "file:") return undefined;
    let place = url.href;
    try {
      place = fileURLToPath(url);
      return await openFile(place);
    } catch (error) {
      throw fileError(`Cannot read ${place}`, error);
    }
  },

  async spool(stream, keeping) {
    const folder = keeping ? dirname(pathOf(keeping)) : tmpdir();
    const partial = join(folder, `hloom-${randomUUID()}.part`);
    try {
      await mkdir(folder, { recursive: true });
      await writeFile(partial, stream as unknown as AsyncIterable<Uint8Array>, {
        flag: "wx",
        mode: keeping ? 0o666 : 0o600,
      });
      if (keeping) await rename(partial, pathOf(keeping));
      return await openFile(keeping ? pathOf(keeping) : partial);
    } catch (error) {
      throw fileError(`Cannot write to ${folder}`, error);
    } finally {
      // An open file outlives its name, so nothing is left however the process ends.
      await rm(partial, { force: true }).catch(() => {});
    }
  },

  findKept: (keeping) => openFile(pathOf(keeping)).catch(() => undefined),

  forget: (keeping) => rm(pathOf(keeping), { force: true }),
};
