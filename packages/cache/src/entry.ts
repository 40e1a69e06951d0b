// An entry is: MAGIC, the header's length (u32), the header's SHA-256 in hex, the header (JSON), the saved executable.
// The executable has a checksum of its own. A change to this layout changes the build's fingerprint, and so every key.
import { HloomError } from "@hloom/status";
import type { ConstantReference } from "./constant-references.js";
import { sha256 } from "./fingerprint.js";
import type { CacheStore } from "./stores/store.js";

const MAGIC = "hloom cache 1\n";
const DIGEST_AT = MAGIC.length + 4;
const HEADER_AT = DIGEST_AT + 64;

export interface EntryHeader {
  /** Of the key that it was written for. */
  readonly digest: string;
  readonly program: string;
  readonly platform: string;
  readonly references?: readonly ConstantReference[];
  /** For each recipe, the prepare programs that have it. */
  readonly recipes?: readonly (readonly [recipe: string, programs: readonly number[]])[];
  /** Its writer's own, kept as JSON. */
  readonly metadata?: unknown;
}

/** What a store holds under one name, for an `ExecutableCache` or for a `DeviceCompiler`. */
export interface Entry {
  readonly header: EntryHeader;
  readonly savedExecutable: Uint8Array;
}

const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);
const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const damaged = (message: string): HloomError => new HloomError("DATA_LOSS", message);

function headerEnd(bytes: Uint8Array): number {
  if (bytes.length < HEADER_AT || decodeText(bytes.subarray(0, MAGIC.length)) !== MAGIC)
    throw damaged("it does not start as an entry does");
  return HEADER_AT + new DataView(bytes.buffer, bytes.byteOffset).getUint32(MAGIC.length, true);
}

async function decodeHeader(bytes: Uint8Array): Promise<EntryHeader> {
  const header = bytes.subarray(HEADER_AT, headerEnd(bytes));
  if ((await sha256(header)) !== decodeText(bytes.subarray(DIGEST_AT, HEADER_AT)))
    throw damaged("its header does not match its checksum");
  return JSON.parse(decodeText(header));
}

/** Reads no more of an entry than its header. */
export async function peekHeader(store: CacheStore, name: string): Promise<EntryHeader | undefined> {
  const start = await store.peek(name, HEADER_AT);
  const bytes = start && (await store.peek(name, headerEnd(start)));
  return bytes && decodeHeader(bytes);
}

export async function encodeEntry(entry: Entry): Promise<Uint8Array[]> {
  const header = encodeText(JSON.stringify(entry.header));
  const length = new Uint8Array(4);
  new DataView(length.buffer).setUint32(0, header.length, true);
  return [encodeText(MAGIC), length, encodeText(await sha256(header)), header, entry.savedExecutable];
}

/** A damaged entry is `DATA_LOSS`. */
export const decodeEntry = async (bytes: Uint8Array): Promise<Entry> => ({
  header: await decodeHeader(bytes),
  savedExecutable: bytes.subarray(headerEnd(bytes)),
});
