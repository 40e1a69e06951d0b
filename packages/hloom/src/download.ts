import { HloomError, withContext } from "@hloom/status";

export async function download(url: URL): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    if (!response.ok)
      throw new HloomError(
        response.status === 404 ? "NOT_FOUND" : "UNAVAILABLE",
        `the server answered ${response.status}`,
      );
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw withContext(`Cannot fetch ${url}`, error, "UNAVAILABLE");
  }
}
