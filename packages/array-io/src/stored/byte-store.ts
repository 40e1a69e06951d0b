/** A file's bytes, which can be read in any order without all being in memory. */
export interface ByteStore {
  readonly size: number;
  /** It may fill `spare`, which has the length that is asked for, and give that. */
  read(start: number, end: number, spare?: Uint8Array): Promise<Uint8Array>;
  close(): void;
}

/** Where a download is kept between starts. */
export interface Keeping {
  readonly cache: string;
  readonly url: URL;
}

/** What differs between Node and a page. */
export interface Stores {
  /** Nothing unless it is a file on this machine. */
  openLocal(url: URL): Promise<ByteStore | undefined>;
  /** Takes a stream out of JavaScript's memory: until the store is closed or, with `keeping`, for good. */
  spool(stream: ReadableStream<Uint8Array>, keeping?: Keeping): Promise<ByteStore>;
  findKept(keeping: Keeping): Promise<ByteStore | undefined>;
  forget(keeping: Keeping): Promise<void>;
}

export const bytesStore = (bytes: Uint8Array): ByteStore => ({
  size: bytes.length,
  read: async (start, end) => bytes.subarray(start, end),
  close() {},
});

export const blobStore = (blob: Blob): ByteStore => ({
  size: blob.size,
  read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()),
  close() {},
});
