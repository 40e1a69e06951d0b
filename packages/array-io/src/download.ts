import { HloomError, throwIfAborted, withContext } from "@hloom/status";

/** In bytes. `total` is unknown where the server does not say, or compresses. */
export interface Progress {
  readonly loaded: number;
  readonly total: number | undefined;
}

export interface ReadOptions {
  readonly signal?: AbortSignal;
  /** Its last call, and no other, has `loaded` equal to `total`. */
  readonly onProgress?: (progress: Progress) => void;
}

/** Bundlers inline a small file as such a URL, which a page's CSP may forbid fetching. */
function inlined({ href }: URL): Response | undefined {
  const prefix = /^data:[^,]*;base64,/.exec(href)?.[0];
  if (!prefix) return undefined;
  const text = atob(decodeURIComponent(href.slice(prefix.length).split("#")[0]));
  return new Response(Uint8Array.from(text, (character) => character.charCodeAt(0)));
}

export const placeOf = (url: URL): string => (url.protocol === "data:" ? "a data: URL" : url.href);

export function checkStatus(response: Response): Response {
  if (response.ok) return response;
  throw new HloomError(response.status === 404 ? "NOT_FOUND" : "UNAVAILABLE", `the server answered ${response.status}`);
}

/** 0 if it is not known. The length of an encoded body is not that of the bytes that are read, and another origin may hide that it is encoded. */
export const declaredLength = ({ headers }: Response): number =>
  headers.has("content-encoding") ? 0 : Number(headers.get("content-length"));

/** What `isKept` by the caller stays out of the HTTP cache, where it would be a second copy. */
export async function request<T>(
  url: URL,
  { signal, isKept }: ReadOptions & { readonly isKept?: boolean },
  read: (response: Response) => Promise<T>,
): Promise<T> {
  const place = placeOf(url);
  try {
    return await read(
      checkStatus(inlined(url) ?? (await fetch(url, { signal, ...(isKept && { cache: "no-store" }) }))),
    );
  } catch (error) {
    if (signal) throwIfAborted(`Fetching ${place}`, signal);
    // Node says only "fetch failed", and keeps the reason in the cause.
    const reason =
      error instanceof TypeError && error.cause instanceof Error && error.cause.message ? error.cause : error;
    throw withContext(`Cannot fetch ${place}`, reason, "UNAVAILABLE");
  }
}

async function readBody(response: Response, onProgress: ReadOptions["onProgress"]): Promise<Uint8Array> {
  const length = declaredLength(response);
  const chunks: Uint8Array[] = [];
  let loaded = 0;
  const reader = response.body?.getReader();
  try {
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      chunks.push(next.value);
      loaded += next.value.length;
      if (loaded !== length) onProgress?.({ loaded, total: loaded < length ? length : undefined });
    }
  } finally {
    await reader?.cancel().catch(() => {});
  }
  const bytes = new Uint8Array(loaded);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

export const download = (url: URL, options: ReadOptions): Promise<Uint8Array> =>
  request(url, options, (response) => readBody(response, options.onProgress));

export const downloadBlob = (url: URL, options: ReadOptions): Promise<Blob> =>
  request(url, options, (response) => response.blob());
