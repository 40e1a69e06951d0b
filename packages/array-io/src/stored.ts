// The entry `@hloom/array-io/stored`: files of arrays that are too large to read into memory at once.
import { bytesOf, byteWidth, type DType, type HostArray } from "@hloom/shape";
import { invalidArgument, throwIfAborted, type WarningListener, withContext } from "@hloom/status";
import type { ReadOptions } from "./download.js";
import { dataLoss, readElements } from "./elements.js";
import { readArrays } from "./read-arrays.js";
import { headerLength, isSafetensors, readEntries } from "./safetensors.js";
import type { ByteStore } from "./stored/byte-store.js";
import { type ArrayFile, forgetFile, nameOf, openFile } from "./stored/open-file.js";
import { isJsonObject, parseShardIndex } from "./stored/shard-index.js";

export type { ArrayFile };

export interface StoredArray {
  readonly dtype: DType;
  readonly shape: readonly number[];
  /** numpy saves float8 and the narrow integers as bytes, with no word of their type. Such an array is `u8` here. */
  readonly isAnonymous?: boolean;
  /** Its bytes from `start` to `end`. It may fill `spare`, which has that length, and give that. */
  read(start: number, end: number, spare?: Uint8Array): Promise<Uint8Array>;
}

export interface StoredArrays {
  readonly arrays: ReadonlyMap<string, StoredArray>;
  /** Closes the files, and removes those that were downloaded and are not kept. */
  close(): void;
}

export interface OpenOptions extends ReadOptions {
  /** Keeps downloads between starts, by their URLs: in Node a folder's path, and in a page the name of a Cache API store. */
  readonly cache?: string;
  /** Hears that a download cannot be kept. By default, `console.warn`. */
  readonly onWarning?: WarningListener;
}

/** Downloads past this, in all, leave JavaScript's memory. */
const MEMORY_BYTES = 16 * 2 ** 20;
/** Enough to know a format by. */
const START_BYTES = 64;

/** An array that is in memory. It is not copied. */
export const storedArrayOf = (array: HostArray): StoredArray => ({
  dtype: array.dtype,
  shape: [...array.shape],
  read: async (start, end) => bytesOf(array).subarray(start, end),
});

const contextOf = (file: ArrayFile, fallback: string): string => {
  const name = nameOf(file);
  return name === undefined ? fallback : `The weights at ${name}`;
};

async function safetensorsIn(store: ByteStore, start: Uint8Array, context: string): Promise<Map<string, StoredArray>> {
  const dataStart = headerLength(start, store.size);
  const entries = readEntries(await store.read(0, dataStart), store.size);
  return new Map(
    entries.map(({ name, dtype, shape, begin }) => {
      const read: StoredArray["read"] = async (from, to, spare) => {
        const bytes = await store.read(dataStart + begin + from, dataStart + begin + to, spare).catch((error) => {
          throw withContext(context, error, "UNAVAILABLE");
        });
        return byteWidth(dtype) === 1 ? bytesOf(readElements(dtype, [bytes.length], bytes)) : bytes;
      };
      return [name, { dtype, shape, read }];
    }),
  );
}

/** An `.npz` may be compressed, and so is read whole. */
function arraysInMemory(bytes: Uint8Array): Map<string, StoredArray> {
  const anonymous = new Set<string>();
  const dtypeOf = (name: string): DType => {
    anonymous.add(name);
    return "f8e4m3fn";
  };
  return new Map(
    Array.from(readArrays(bytes, { dtypeOf }), ([name, array]) => [
      name,
      { ...storedArrayOf(array), ...(anonymous.has(name) && { dtype: "u8", isAnonymous: true }) },
    ]),
  );
}

class Opener implements StoredArrays {
  readonly arrays = new Map<string, StoredArray>();
  readonly #homes = new Map<string, string>();
  readonly #stores: ByteStore[] = [];
  /** Of the files that are open. */
  #loaded = 0;
  /** What an index says that there is in all. */
  #expected: number | undefined;

  constructor(private options: OpenOptions) {}

  /** `wanted` are the arrays that the index `by` puts in it. */
  async open(file: ArrayFile, label: string, isLast: boolean, wanted?: { names: readonly string[]; by: string }) {
    const store = await this.#openStore(file, isLast);
    const context = contextOf(file, label);
    let index: ReturnType<typeof parseShardIndex> | undefined;
    try {
      const start = await store.read(0, Math.min(START_BYTES, store.size));
      if (isSafetensors(start)) this.#add(await safetensorsIn(store, start, context), nameOf(file) ?? label, wanted);
      else if (!isJsonObject(start) || wanted)
        this.#add(arraysInMemory(await store.read(0, store.size)), nameOf(file) ?? label, wanted);
      else {
        const base = file instanceof URL ? file : file instanceof Response && file.url ? new URL(file.url) : undefined;
        index = parseShardIndex(await store.read(0, store.size), base);
      }
    } catch (error) {
      await forgetFile(file, this.options.cache);
      throw withContext(context, error, "UNAVAILABLE");
    }
    if (!index) return;
    this.#expected = isLast && index.totalBytes !== undefined ? this.#loaded + index.totalBytes : undefined;
    let left = index.shards.size;
    try {
      for (const [href, names] of index.shards)
        await this.open(new URL(href), label, isLast && --left === 0, { names, by: nameOf(file) ?? label });
    } catch (error) {
      await forgetFile(file, this.options.cache);
      throw error;
    }
  }

  /** Lets go of the caller's listeners. */
  finish(): void {
    this.options.onProgress?.({ loaded: this.#loaded, total: this.#loaded });
    this.options = {};
  }

  close(): void {
    for (const store of this.#stores.splice(0)) store.close();
  }

  async #openStore(file: ArrayFile, isLast: boolean): Promise<ByteStore> {
    const { signal, onProgress } = this.options;
    if (signal) throwIfAborted(`Reading ${nameOf(file) ?? "the weights"}`, signal);
    const before = this.#loaded;
    const report = (loaded: number, total: number | undefined): void => {
      if (loaded !== total) onProgress?.({ loaded, total: total !== undefined && loaded < total ? total : undefined });
    };
    const onBytes = (loaded: number, size: number | undefined): void =>
      report(before + loaded, isLast && size !== undefined ? before + size : this.#expected);
    const store = await openFile(file, { ...this.options, memoryBytes: MEMORY_BYTES - before, onBytes });
    this.#stores.push(store);
    this.#loaded += store.size;
    if (!isLast) report(this.#loaded, this.#expected);
    return store;
  }

  #add(found: Map<string, StoredArray>, home: string, wanted?: { names: readonly string[]; by: string }): void {
    for (const name of wanted?.names ?? found.keys()) {
      const [array, other] = [found.get(name), this.#homes.get(name)];
      if (!array)
        throw dataLoss(`expected the array ${JSON.stringify(name)}, which ${wanted?.by} puts there, and found none`);
      if (other !== undefined) throw invalidArgument(`the array ${JSON.stringify(name)} is in ${other} too`);
      this.arrays.set(name, array);
      this.#homes.set(name, home);
    }
  }
}

/** Until its stack is first read, V8's error keeps the objects of its frames, and those hold whole files. */
function releaseFrames(error: unknown): void {
  const chain = new Set([error]);
  for (const link of chain) {
    if (!(link instanceof Error)) continue;
    void link.stack;
    chain.add(link.cause);
  }
}

/**
 * Opens a `.safetensors`, `.npz` or `.npy` file, an index of shards, or a list of such files. All is downloaded and
 * checked first, but the arrays of a `.safetensors` are read only when they are asked for. Bytes are not copied.
 */
export async function openArrays(
  source: ArrayFile | readonly ArrayFile[],
  options: OpenOptions = {},
): Promise<StoredArrays> {
  const opener = new Opener(options);
  const files: readonly ArrayFile[] = Array.isArray(source) ? source : [source];
  try {
    for (const [i, file] of files.entries())
      await opener.open(file, Array.isArray(source) ? `weights[${i}]` : "weights", i === files.length - 1);
    opener.finish();
    return opener;
  } catch (error) {
    opener.close();
    releaseFrames(error);
    throw error;
  }
}
