import { throwIfAborted } from "@hloom/runtime";
import { HloomError, withContext } from "@hloom/status";
import { readUrl } from "#read-url";
import type { WeightOptions } from "./options.js";

async function stream(url: URL, { signal, onProgress }: WeightOptions): Promise<Uint8Array> {
  const { ok, status, headers, body } = await fetch(url, { signal });
  if (!ok) throw new HloomError(status === 404 ? "NOT_FOUND" : "UNAVAILABLE", `the server answered ${status}`);
  // The length of an encoded body is not that of the bytes that are read. Another origin may hide that it is encoded.
  const length = headers.has("content-encoding") ? 0 : Number(headers.get("content-length"));
  const chunks: Uint8Array[] = [];
  let loaded = 0;
  const reader = body?.getReader();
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

/** The last progress that is reported, and no other, has `loaded` equal to `total`. */
export async function fetchWeights(url: URL, options: WeightOptions): Promise<Uint8Array> {
  const { signal, onProgress } = options;
  const fail = (error: unknown): never => {
    if (signal) throwIfAborted(`Fetching ${url}`, signal);
    // Node says only "fetch failed", and keeps the reason in the cause.
    const cause = error instanceof TypeError && error.cause instanceof Error && error.cause.message && error.cause;
    throw withContext(`Cannot fetch ${url}`, cause || error, "UNAVAILABLE");
  };
  const bytes = await (/^https?:/.test(url.protocol) ? stream(url, options).catch(fail) : readUrl(url));
  onProgress?.({ loaded: bytes.length, total: bytes.length });
  return bytes;
}
