// The entry `@hloom/array-io/url`: what a URL holds, be it on a server or, in Node, in a file.
import { listFolder as listFiles, openBlob, readBytes } from "#files";
import type { Progress, ReadOptions } from "./download.js";

export { fileError } from "./file-error.js";
export type { Progress, ReadOptions };

// Typed here, as the published types cannot refer to a private import.
export const listFolder: (url: URL) => Promise<string[]> = listFiles;

export async function readUrl(url: URL, options: ReadOptions = {}): Promise<Uint8Array> {
  const bytes = await readBytes(url, options);
  options.onProgress?.({ loaded: bytes.length, total: bytes.length });
  return bytes;
}

/** A file is read only where the blob is. */
export const openUrl = (url: URL, options: Pick<ReadOptions, "signal"> = {}): Promise<Blob> => openBlob(url, options);

/** Reads the files of one model, and reports them as one download. Its total grows as more are asked for. */
export class UrlReader {
  readonly #files: Progress[] = [];

  constructor(private readonly options: ReadOptions) {}

  read(url: URL): Promise<Uint8Array> {
    return readUrl(url, this.#forFile());
  }

  async open(url: URL): Promise<Blob> {
    if (this.options.onProgress && url.protocol !== "file:") return new Blob([(await this.read(url)) as BlobPart]);
    const blob = await openBlob(url, this.options);
    this.#files.push({ loaded: blob.size, total: blob.size });
    return blob;
  }

  finish(): void {
    const loaded = this.#sum("loaded");
    this.options.onProgress?.({ loaded, total: loaded });
  }

  #sum(part: keyof Progress): number {
    return this.#files.reduce((sum, file) => sum + (file[part] ?? NaN), 0);
  }

  #forFile(): ReadOptions {
    const index = this.#files.push({ loaded: 0, total: 0 }) - 1;
    const onProgress = (progress: Progress) => {
      this.#files[index] = progress;
      const [loaded, total] = [this.#sum("loaded"), this.#sum("total")];
      if (loaded !== total) this.options.onProgress?.({ loaded, total: total || undefined });
    };
    return { signal: this.options.signal, onProgress };
  }
}
