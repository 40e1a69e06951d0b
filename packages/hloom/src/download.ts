import { HloomError, withContext } from "@hloom/status";

/** Bundlers inline a small file as such a URL, which a page's CSP may forbid fetching. */
function inlined({ href }: URL): Response | undefined {
  const prefix = /^data:[^,]*;base64,/.exec(href)?.[0];
  if (!prefix) return undefined;
  const text = atob(decodeURIComponent(href.slice(prefix.length).split("#")[0]));
  return new Response(Uint8Array.from(text, (character) => character.charCodeAt(0)));
}

async function request<T>(url: URL, read: (response: Response) => Promise<T>): Promise<T> {
  try {
    const response = inlined(url) ?? (await fetch(url));
    if (!response.ok)
      throw new HloomError(
        response.status === 404 ? "NOT_FOUND" : "UNAVAILABLE",
        `the server answered ${response.status}`,
      );
    return await read(response);
  } catch (error) {
    // Node says only "fetch failed", and keeps the reason in the cause.
    const reason =
      error instanceof TypeError && error.cause instanceof Error && error.cause.message ? error.cause : error;
    throw withContext(`Cannot fetch ${url.protocol === "data:" ? "a data: URL" : url}`, reason, "UNAVAILABLE");
  }
}

export const download = (url: URL): Promise<Uint8Array> =>
  request(url, async (response) => new Uint8Array(await response.arrayBuffer()));

export const downloadBlob = (url: URL): Promise<Blob> => request(url, (response) => response.blob());
