import { type Backend, describeBackend } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import { sourceOf } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { buildFingerprint } from "#build-fingerprint";
import { fingerprint } from "./fingerprint.js";

/** All that an executable depends on, but for the compiler's own code, which the key adds. */
export interface KeyParts {
  /** The program's text or bytes, so that a hit need not parse it, or else its module. */
  readonly program: string | Uint8Array | HloModule;
  readonly backend: Backend;
  /** They must not change until the executable has been loaded. */
  readonly constants?: Readonly<Record<number, HostArray>>;
  /** The user's own custom calls. Only their names count. */
  readonly customCalls?: object;
  /** Whatever else decides the executable, as plain data: input shapes, donated inputs, feeds and fetches. */
  readonly options?: unknown;
}

export interface CacheKey {
  /** SHA-256, in hex. */
  readonly digest: string;
  /** An entry refers to these, and so holds no second copy of the weights. */
  readonly constants: Readonly<Record<number, HostArray>>;
  /** Their fingerprint when the key was made. */
  readonly constantsDigest: string;
}

/**
 * A constant that is not an array misses, and the compiler then says what is wrong with it. A deferred one has no data
 * to hash, and the code depends only on which of them are one array.
 */
export function fingerprintConstants(constants: CacheKey["constants"]): Promise<string> {
  const entries = Object.entries(constants);
  const lastIndices = new Map(entries.map(([index, array]) => [array?.data?.buffer, index]));
  return fingerprint(
    entries.map(([index, array]) => [
      index,
      array?.dtype,
      array?.shape,
      sourceOf(array?.data) ? `deferred ${lastIndices.get(array.data.buffer)}` : array?.data,
    ]),
  );
}

export async function cacheKey(parts: KeyParts): Promise<CacheKey> {
  const { program, backend, options } = parts;
  const constants = { ...parts.constants };
  const constantsDigest = await fingerprintConstants(constants);
  const digest = await fingerprint({
    build: buildFingerprint(),
    program: typeof program === "string" ? new TextEncoder().encode(program) : program,
    backend: describeBackend(backend),
    constantsDigest,
    customCalls: Object.keys(parts.customCalls ?? {}).sort(),
    options,
  });
  return { digest, constants, constantsDigest };
}
