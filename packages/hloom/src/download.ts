import { HloomError, withContext } from "@hloom/status";

async function request<T>(url: URL, read: (response: Response) => Promise<T>): Promise<T> {
  try {
    const response = await fetch(url);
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
    throw withContext(`Cannot fetch ${url}`, reason, "UNAVAILABLE");
  }
}

export const download = (url: URL): Promise<Uint8Array> =>
  request(url, async (response) => new Uint8Array(await response.arrayBuffer()));

export const downloadBlob = (url: URL): Promise<Blob> => request(url, (response) => response.blob());
