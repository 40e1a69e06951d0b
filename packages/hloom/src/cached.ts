import { type CacheKey, cacheKey, ExecutableCache, type KeyParts } from "@hloom/cache";
import type { LocalClient } from "@hloom/client";
import type { Backend } from "@hloom/compiler";
import type { Device } from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import { readUrl } from "#read-url";
import { type ArraySpec, fixedShape } from "./array-spec.js";
import { type Builder, type Built, compileAfresh, type Job } from "./build.js";
import { type CompileOptions, compileProgram, openTarget, type Positional, resolveInputs } from "./compile.js";
import { type CompiledFunction, Fn } from "./compiled-function.js";
import { type ProgramSource, readProgram } from "./frontends.js";
import { looksLikeSavedModel } from "./tensorflow.js";

/** What a function needs of its program, besides the executable. JSON has no `undefined`. */
interface Signature {
  readonly inputs: readonly ArraySpec[];
  readonly outputNames: readonly (string | null | undefined)[];
}

const openCache = ({ cache, cacheMaxBytes }: CompileOptions) =>
  new ExecutableCache(cache as string, { maxBytes: cacheMaxBytes });

/** Only the interpreter's client has no backend, and it builds nothing. */
const keyOf = (client: LocalClient, parts: Omit<KeyParts, "backend">): Promise<CacheKey> =>
  cacheKey({ ...parts, backend: client.backend as Backend });

async function getOrCompile(
  cache: ExecutableCache,
  key: CacheKey,
  client: LocalClient,
  job: Job,
  metadata?: Signature,
): Promise<Built> {
  let origin: Built["origin"] = "cache";
  const { executable } = await cache.getOrCompile(key, async () => {
    origin = "compiler";
    return { executable: (await compileAfresh(client, job)).executable, metadata };
  });
  return { executable, origin };
}

/** Keys on the module, which suits any program. */
export function cachingBuilder(options: CompileOptions): Builder {
  const cache = openCache(options);
  return async (client, job) => {
    const program = job.toHlo();
    const key = await keyOf(client, { program, constants: job.constants, customCalls: job.customCalls });
    return getOrCompile(cache, key, client, { ...job, toHlo: () => program });
  };
}

/** The text or the bytes that are all of the program, if there are such. */
async function contentOf(source: ProgramSource): Promise<string | Uint8Array | undefined> {
  if (typeof source === "string") return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (!(source instanceof URL)) return undefined;
  // It may be a folder. If it is nothing at all, `readProgram` says so.
  const bytes = await readUrl(source).catch(() => undefined);
  // A SavedModel's weights are in the files beside it.
  return bytes && looksLikeSavedModel(String.fromCharCode(...bytes.subarray(0, 64))) ? undefined : bytes;
}

/** Keys on the source where it can, so that a hit parses nothing. */
export async function compileWithCache(source: ProgramSource, options: Positional): Promise<CompiledFunction> {
  const cache = openCache(options);
  const byModule = async () => compileProgram(await readProgram(source, options), options);
  const content = await contentOf(source);
  if (content === undefined) return byModule();

  const { constants, customCalls, inputShapes, donate, feeds, fetches, signature } = options;
  const parts = {
    program: content,
    constants,
    customCalls,
    options: { inputShapes, donate, feeds, fetches, signature },
  };
  const keys = new Map<Device, CacheKey>();
  const keyFor = async (client: LocalClient): Promise<CacheKey> => {
    const key = keys.get(client.device()) ?? (await keyOf(client, parts));
    keys.set(client.device(), key);
    return key;
  };
  const target = await openTarget(options);
  const hit = await cache.get<Signature>(await keyFor(target.client));
  if (hit?.metadata) {
    const outputNames = hit.metadata.outputNames.map((name) => name ?? undefined);
    try {
      const instance = await target.load({ executable: hit.executable, origin: "cache" }, options);
      return new Fn(target, hit.metadata.inputs, outputNames, instance);
    } catch (error) {
      // The long way may have another device to turn to.
      if (!(error instanceof HloomError)) throw error;
    }
  }

  const program = await readProgram(content, options).catch((error) => {
    // A server may have answered with the listing of a SavedModel's folder.
    if (!(source instanceof URL)) throw error;
  });
  if (!program) return byModule();
  const all = resolveInputs(program, options);
  if (!all.every(fixedShape)) return compileProgram(program, options);
  const metadata = { inputs: all.filter((_, i) => !constants?.[i]), outputNames: program.outputNames };
  return compileProgram(program, options, async (client, job) =>
    getOrCompile(cache, await keyFor(client), client, job, metadata),
  );
}
