import { type Backend, type Kernel, type Value, VECTOR_LANES } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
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

/** What a backend makes of a multiply-add shows the features that only its emitter knows, such as relaxed SIMD. */
function sampleCode(backend: Backend): Uint8Array {
  const lanes = backend.workgroups ? 1 : VECTOR_LANES;
  const [zero, result] = [0, 1].map((id): Value => ({ id, type: "f32", lanes }));
  const body: Kernel["body"] = [
    { kind: "let", result: zero, operation: { op: "constant", bits: 0n }, args: [] },
    { kind: "let", result, operation: { op: "mulAdd" }, args: [zero, zero, zero] },
  ];
  return backend.emit([{ name: "sample", body, taskCount: 1, scratchBytes: 0 }]);
}

const describeBackend = (backend: Backend): unknown => ({
  fields: Object.fromEntries(Object.entries(backend).filter(([, value]) => typeof value !== "function")),
  platform: backend.platform,
  tiles: [1, 16, 1024].map((size) => backend.matmulTile("f32", size, size)),
  code: sampleCode(backend),
});

/** A constant that is not an array misses, and the compiler then says what is wrong with it. */
export const fingerprintConstants = (constants: CacheKey["constants"]): Promise<string> =>
  fingerprint(Object.entries(constants).map(([index, array]) => [index, array?.dtype, array?.shape, array?.data]));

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
