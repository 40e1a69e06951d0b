import { type CacheStore, cacheKey, decodeEntry, encodeEntry, openStore, type StoreOptions } from "@hloom/cache";
import type { LocalExecutable } from "@hloom/client";
import { HloomError, invalidArgument, printWarning, withContext } from "@hloom/status";
import type { CompilationResult } from "@hloom/tf2xla";
import type { DeviceCompilerOptions, XlaDeviceCompilerClient } from "./compiler-client.js";

export interface PersistorConfig extends StoreOptions {
  /** A folder in Node, the name of a store in a browser, or a store. Without one, nothing is persisted. */
  readonly persistentCacheDirectory?: string | CacheStore;
  /** Trusts the 64 bits in an entry's name, and does not compare the whole digest of its HLO with the request's. */
  readonly disableStrictSignatureChecks?: boolean;
  /** Starts the name of each entry. */
  readonly persistencePrefix?: string;
  readonly persistentCacheDirectoryReadOnly?: boolean;
}

/** Where a request's entry lies, and the digest of its HLO, its backend and the compiler. */
interface Place {
  readonly store: CacheStore;
  readonly name: string;
  readonly digest: string;
}

function checkNamePart(what: string, part: string, pattern: RegExp): string {
  if (typeof part === "string" && pattern.test(part)) return part;
  throw invalidArgument(`${what}: expected up to 64 letters, digits and "_", got ${JSON.stringify(part)}.`);
}

/** Keeps a `DeviceCompiler`'s executables, in the entries of `@hloom/cache`. The interpreter has none to keep. */
export class DeviceExecutablePersistor {
  readonly deviceType: string;
  readonly store: CacheStore | undefined;
  readonly #config: PersistorConfig;
  readonly #prefix: string;

  /** `deviceType` is a label, such as `XLA_CPU_JIT`. What the device really is goes into the key by itself. */
  constructor(config: PersistorConfig, deviceType: string) {
    const where = config.persistentCacheDirectory || undefined;
    this.store = typeof where === "string" ? openStore(where, config) : where;
    this.deviceType = checkNamePart("deviceType", deviceType, /^\w{1,64}$/);
    this.#prefix = checkNamePart("persistencePrefix", config.persistencePrefix ?? "", /^\w{0,64}$/);
    this.#config = config;
  }

  /** Nothing on a miss. An entry that is damaged, or is another function's, is an error, and is never run. */
  async tryToLoadExecutable(
    signatureHash: bigint,
    signatureString: string,
    options: DeviceCompilerOptions,
    result: CompilationResult,
    compilerClient: XlaDeviceCompilerClient,
  ): Promise<LocalExecutable | undefined> {
    const place = await this.#locate(signatureHash, result, compilerClient);
    const bytes = await place?.store.read(place.name);
    if (!place || !bytes) return undefined;
    try {
      const { header, savedExecutable } = await decodeEntry(bytes);
      if (header.metadata !== place.name) throw invalidArgument("its key does not match");
      if (!this.#config.disableStrictSignatureChecks && header.digest !== place.digest)
        throw invalidArgument("its HLO does not match");
      return await compilerClient.loadExecutable(options, result, savedExecutable);
    } catch (error) {
      throw withContext(
        `Cannot load ${signatureString} from the entry ${place.name} of ${place.store.location}`,
        error,
      );
    }
  }

  async tryToPersistExecutable(
    signatureHash: bigint,
    signatureString: string,
    _options: DeviceCompilerOptions,
    result: CompilationResult,
    executable: LocalExecutable,
    compilerClient: XlaDeviceCompilerClient,
  ): Promise<void> {
    if (this.#config.persistentCacheDirectoryReadOnly) return;
    const place = await this.#locate(signatureHash, result, compilerClient);
    if (!place) return;
    try {
      const { name: program, code } = executable.executable;
      const header = { digest: place.digest, program, platform: code.platform, metadata: place.name };
      const savedExecutable = compilerClient.serializeExecutable(executable);
      await place.store.write(place.name, await encodeEntry({ header, savedExecutable }));
    } catch (error) {
      const failure = withContext(`Cannot persist ${signatureString}`, error);
      // A function that is too large to keep can still run.
      if (!(error instanceof HloomError && error.code === "RESOURCE_EXHAUSTED")) throw failure;
      printWarning(failure);
    }
  }

  async #locate(
    signatureHash: bigint,
    { module }: CompilationResult,
    { client: { backend }, options: { customCalls } }: XlaDeviceCompilerClient,
  ): Promise<Place | undefined> {
    const { store, deviceType } = this;
    if (!store || !backend) return undefined;
    const { digest } = await cacheKey({ program: module, backend, customCalls });
    const clusterHash = BigInt(`0x${digest.slice(0, 16)}`);
    const name = [this.#prefix, signatureHash, clusterHash, deviceType].filter((part) => part !== "").join("__");
    return { store, name, digest };
  }
}
