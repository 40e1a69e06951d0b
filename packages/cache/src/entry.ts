// An entry is: MAGIC, the header's length (u32), the header's SHA-256 in hex, the header (JSON), the saved executable.
// The executable has a checksum of its own. A change to this layout changes the build's fingerprint, and so every key.
import type { Executable } from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import type { CacheKey } from "./cache-key.js";
import { attachConstants, type ConstantReference, detachConstants } from "./constant-references.js";
import { sha256 } from "./fingerprint.js";
import type { CacheStore } from "./stores/store.js";

const MAGIC = "hloom cache 1\n";
const DIGEST_AT = MAGIC.length + 4;
const HEADER_AT = DIGEST_AT + 64;

/** An executable, and whatever else the caller would otherwise have to read the program for. */
export interface CachedExecutable<Metadata = undefined> {
  readonly executable: Executable;
  /** Kept as JSON. */
  readonly metadata?: Metadata;
}

interface Header {
  readonly digest: string;
  readonly program: string;
  readonly platform: string;
  readonly references: readonly ConstantReference[];
  readonly metadata?: unknown;
}

const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);
const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const damaged = (message: string): HloomError => new HloomError("DATA_LOSS", message);

function headerEnd(bytes: Uint8Array): number {
  if (bytes.length < HEADER_AT || decodeText(bytes.subarray(0, MAGIC.length)) !== MAGIC)
    throw damaged("it does not start as an entry does");
  return HEADER_AT + new DataView(bytes.buffer, bytes.byteOffset).getUint32(MAGIC.length, true);
}

async function decodeHeader(bytes: Uint8Array): Promise<Header> {
  const header = bytes.subarray(HEADER_AT, headerEnd(bytes));
  if ((await sha256(header)) !== decodeText(bytes.subarray(DIGEST_AT, HEADER_AT)))
    throw damaged("its header does not match its checksum");
  return JSON.parse(decodeText(header));
}

/** Reads no more of an entry than its header. */
export async function peekHeader(store: CacheStore, name: string): Promise<Header | undefined> {
  const start = await store.peek(name, HEADER_AT);
  const bytes = start && (await store.peek(name, headerEnd(start)));
  return bytes && decodeHeader(bytes);
}

export async function encodeEntry(key: CacheKey, value: CachedExecutable<unknown>): Promise<Uint8Array[]> {
  const { serializeExecutable } = await import("@hloom/runtime/serialization");
  const { executable, references } = detachConstants(value.executable, key.constants);
  const header = encodeText(
    JSON.stringify({
      digest: key.digest,
      program: executable.name,
      platform: executable.code.platform,
      references,
      metadata: value.metadata,
    } satisfies Header),
  );
  const length = new Uint8Array(4);
  new DataView(length.buffer).setUint32(0, header.length, true);
  return [encodeText(MAGIC), length, encodeText(await sha256(header)), header, serializeExecutable(executable)];
}

export async function decodeEntry<Metadata>(key: CacheKey, bytes: Uint8Array): Promise<CachedExecutable<Metadata>> {
  const { deserializeExecutable } = await import("@hloom/runtime/serialization");
  const { digest, references, metadata } = await decodeHeader(bytes);
  if (digest !== key.digest) throw damaged(`it was written for the key ${digest}`);
  const executable = deserializeExecutable(bytes.subarray(headerEnd(bytes)));
  return { executable: attachConstants(executable, references, key.constants), metadata: metadata as Metadata };
}
