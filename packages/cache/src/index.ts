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
  DeviceCompilationCache,
  type DeviceCompileState,
  type Signature,
} from "./compilation-cache.js";
export type { CachedExecutable } from "./entry.js";
export { ExecutableCache, type ExecutableCacheOptions, type ListedEntry } from "./executable-cache.js";
export {
  type Cluster,
  type ClusterCompileStats,
  DeviceCompilationProfiler,
  type DeviceCompileMode,
} from "./profiler.js";
export { openStore } from "./stores/open-store.js";
export type { CacheStore, StoredEntry, StoreOptions } from "./stores/store.js";
