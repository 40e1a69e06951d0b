import { HloomError, printWarning, throwIfAborted, type WarningListener, withContext } from "@hloom/status";
import { stores } from "#stores";
import { checkStatus, declaredLength, placeOf, request } from "../download.js";
import { type ByteStore, blobStore, bytesStore, type Keeping } from "./byte-store.js";

export type ArrayFile = URL | Blob | Response | Uint8Array | ArrayBuffer;

export interface OpenFileOptions {
  readonly signal?: AbortSignal;
  readonly cache?: string;
  readonly onWarning?: WarningListener;
  /** A download of up to this many bytes stays in memory. */
  readonly memoryBytes: number;
  /** Hears how much of this file has come. */
  onBytes(loaded: number, total: number | undefined): void;
}

/** What to call a file in an error, if it has a name. */
export function nameOf(file: ArrayFile): string | undefined {
  if (file instanceof URL) return placeOf(file);
  return (file instanceof Response ? file.url : (file as Partial<File>).name) || undefined;
}

const keepingOf = (file: ArrayFile, cache: string | undefined): Keeping | undefined =>
  cache !== undefined && file instanceof URL && /^https?:$/.test(file.protocol) ? { cache, url: file } : undefined;

/** A failure of the store, and not of the download. */
class StoreFailure extends HloomError {}

async function storeBody(response: Response, options: OpenFileOptions, keeping?: Keeping): Promise<ByteStore> {
  const { signal, memoryBytes, onBytes } = options;
  const [reader, length] = [response.body?.getReader(), declaredLength(response)];
  const stop = (): void => void reader?.cancel().catch(() => {});
  let loaded = 0;
  // A browser replaces the error of a stream by one of its own.
  let failure: { error: unknown } | undefined;
  const next = async (): Promise<Uint8Array | undefined> => {
    try {
      const chunk = (await reader?.read())?.value;
      if (signal) throwIfAborted("Reading", signal);
      loaded += chunk?.length ?? 0;
      if (chunk) onBytes(loaded, loaded <= length ? length : undefined);
      return chunk;
    } catch (error) {
      failure = { error };
      throw error;
    }
  };
  signal?.addEventListener("abort", stop);
  try {
    const early: Uint8Array[] = [];
    while (!keeping && Math.max(length, loaded) <= memoryBytes) {
      const chunk = await next();
      if (!chunk) return blobStore(new Blob(early as BlobPart[]));
      early.push(chunk);
    }
    const rest = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const chunk = early.shift() ?? (await next());
        if (chunk) controller.enqueue(chunk);
        else controller.close();
      },
    });
    return await stores.spool(rest, keeping).catch((error) => {
      if (failure) throw failure.error;
      const { code, message } = withContext("it cannot be stored", error, "RESOURCE_EXHAUSTED");
      throw new StoreFailure(code, message, { cause: error });
    });
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

async function openUrl(url: URL, options: OpenFileOptions): Promise<ByteStore> {
  const { cache, onWarning = printWarning } = options;
  const keeping = keepingOf(url, cache);
  const found = (await stores.openLocal(url)) ?? (keeping && (await stores.findKept(keeping).catch(() => undefined)));
  if (found) return found;
  try {
    return await request(url, { signal: options.signal, isKept: keeping !== undefined }, (response) =>
      storeBody(response, options, keeping),
    );
  } catch (error) {
    const cause = (error as Error).cause;
    if (!keeping || !(cause instanceof StoreFailure)) throw error;
    onWarning(withContext(`${placeOf(url)} is not kept`, cause));
    return openUrl(url, { ...options, cache: undefined });
  }
}

export async function openFile(file: ArrayFile, options: OpenFileOptions): Promise<ByteStore> {
  if (file instanceof URL) return openUrl(file, options);
  if (file instanceof Blob) return blobStore(file);
  if (!(file instanceof Response)) return bytesStore(file instanceof Uint8Array ? file : new Uint8Array(file));
  const place = nameOf(file) ?? "the Response";
  try {
    return await storeBody(checkStatus(file), options);
  } catch (error) {
    if (options.signal) throwIfAborted(`Reading ${place}`, options.signal);
    throw withContext(`Cannot read ${place}`, error, "UNAVAILABLE");
  }
}

/** A file that turned out to be wrong is fetched again the next time. */
export async function forgetFile(file: ArrayFile, cache: string | undefined): Promise<void> {
  const keeping = keepingOf(file, cache);
  if (keeping) await stores.forget(keeping).catch(() => {});
}
