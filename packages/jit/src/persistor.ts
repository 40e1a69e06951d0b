import { type CacheStore, cacheKey, openStore, type StoreOptions } from "@hloom/cache";
import type { LocalExecutable } from "@hloom/client";
import { encodeHloModule } from "@hloom/hlo/proto";
import { decodeMessage, encodeMessage, int64FromBigInt } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { xla } from "@hloom/proto/xla";
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import type { CompilationResult } from "@hloom/tf2xla";
import type { DeviceCompilerOptions, XlaDeviceCompilerClient } from "./compiler-client.js";

export interface PersistorConfig extends StoreOptions {
  /** A folder in Node, the name of a store in a browser, or a store. Without one, nothing is persisted. */
  readonly persistentCacheDirectory?: string | CacheStore;
  /** Trusts 64 bits of the key, and does not compare an entry's HLO with that of the request. */
  readonly disableStrictSignatureChecks?: boolean;
  /** Starts the name of each entry. */
  readonly persistencePrefix?: string;
  readonly persistentCacheDirectoryReadOnly?: boolean;
}

const sameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, i) => byte === b[i]);
const keyBytes = (key?: tensorflow.IXlaSerializedCacheKey | null): Uint8Array =>
  encodeMessage(tensorflow.XlaSerializedCacheKey, key ?? {});
const moduleProto = ({ module }: CompilationResult): xla.IHloModuleProto =>
  decodeMessage("HloModuleProto", xla.HloModuleProto, encodeHloModule(module));
const moduleBytes = (proto?: xla.IHloModuleProto | null): Uint8Array => encodeMessage(xla.HloModuleProto, proto ?? {});

function checkNamePart(what: string, part: string, pattern: RegExp): string {
  if (typeof part === "string" && pattern.test(part)) return part;
  throw invalidArgument(`${what}: expected up to 64 letters, digits and "_", got ${JSON.stringify(part)}.`);
}

/** Keeps a `DeviceCompiler`'s executables, each as an `XlaSerializedCacheEntry`. The interpreter has none to keep. */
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
      const entry = decodeMessage("XlaSerializedCacheEntry", tensorflow.XlaSerializedCacheEntry, bytes);
      if (!sameBytes(keyBytes(entry.key), keyBytes(place.key))) throw invalidArgument("its key does not match");
      const isStrict = !this.#config.disableStrictSignatureChecks;
      if (isStrict && !sameBytes(moduleBytes(entry.hloModule), moduleBytes(moduleProto(result))))
        throw invalidArgument("its HLO does not match");
      return await compilerClient.loadExecutable(options, result, entry.executable);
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
      const entry = {
        key: place.key,
        hloModule: moduleProto(result),
        executable: compilerClient.serializeExecutable(executable),
      };
      await place.store.write(place.name, [encodeMessage(tensorflow.XlaSerializedCacheEntry, entry)]);
    } catch (error) {
      const failure = withContext(`Cannot persist ${signatureString}`, error);
      // A function that is too large to keep can still run.
      if (!(error instanceof HloomError && error.code === "RESOURCE_EXHAUSTED")) throw failure;
      console.warn(`hloom: ${failure.message}`);
    }
  }

  async #locate(
    signatureHash: bigint,
    { module }: CompilationResult,
    { client: { backend }, options: { customCalls } }: XlaDeviceCompilerClient,
  ): Promise<{ store: CacheStore; name: string; key: tensorflow.IXlaSerializedCacheKey } | undefined> {
    const { store, deviceType } = this;
    if (!store || !backend) return undefined;
    const { digest } = await cacheKey({ program: module, backend, customCalls });
    const clusterHash = BigInt(`0x${digest.slice(0, 16)}`);
    const prefix = this.#prefix;
    return {
      store,
      name: [prefix, signatureHash, clusterHash, deviceType].filter((part) => part !== "").join("__"),
      key: {
        signatureFingerprint: int64FromBigInt(signatureHash),
        clusterFingerprint: int64FromBigInt(clusterHash),
        deviceType,
        prefix,
      },
    };
  }
}
