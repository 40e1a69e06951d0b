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
    // Node says only "fetch failed", and keeps the reason in the cause.
    const reason =
      error instanceof TypeError && error.cause instanceof Error && error.cause.message ? error.cause : error;
    throw withContext(`Cannot fetch ${url}`, reason, "UNAVAILABLE");
  }
}
