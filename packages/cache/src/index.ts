export {
  registerXlaActivityListener,
  type XlaActivity,
  type XlaActivityListener,
  type XlaJitCompilationActivity,
  type XlaOptimizationRemark,
} from "./activity.js";
export { type CacheKey, cacheKey, type KeyParts } from "./cache-key.js";
export {
  type CacheValue,
  type CompilationCacheOptions,
  type Compiled,
  type CompileRequest,
  DeviceCompilationCache,
  type DeviceCompileState,
  type HeldCompilation,
  type Signature,
} from "./compilation-cache.js";
export { decodeEntry, type Entry, type EntryHeader, encodeEntry } from "./entry.js";
export {
  type CachedExecutable,
  ExecutableCache,
  type ExecutableCacheOptions,
  type ListedEntry,
} from "./executable-cache.js";
export {
  type Cluster,
  type ClusterCompileStats,
  DeviceCompilationProfiler,
  type DeviceCompileMode,
} from "./profiler.js";
export { openStore } from "./stores/open-store.js";
export type { CacheStore, StoredEntry, StoreOptions } from "./stores/store.js";
