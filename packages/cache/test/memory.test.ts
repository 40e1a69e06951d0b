import { expect, onTestFinished, test, vi } from "vitest";
import {
  DeviceCompilationCache,
  DeviceCompilationProfiler,
  registerXlaActivityListener,
  type XlaActivity,
} from "../src/index.js";

const foo = { name: "foo" };

function filledCache(maxExecutables: number) {
  const cache = new DeviceCompilationCache<string, { dispose(): void }>({ maxExecutables });
  const add = (key: string) => {
    const executable = { dispose: vi.fn() };
    cache.store({ key }, { compileState: "compiled", compilationResult: key, executable });
    return executable;
  };
  return { cache, add };
}

test("past its bound, the memory cache disposes of the executable that was asked for longest ago", () => {
  const { cache, add } = filledCache(2);
  const [a, b] = [add("a"), add("b")];
  expect(cache.lookupOrCreate({ key: "a" }).requestCount).toBe(1);
  add("c");
  expect(cache.lookup({ key: "b" })).toBeUndefined();
  expect(b.dispose).toHaveBeenCalledTimes(1);
  expect(a.dispose).not.toHaveBeenCalled();
});

test("an executable that is held outlives its place in the cache", () => {
  const { cache, add } = filledCache(1);
  const a = add("a");
  const [first, second] = [cache.hold(a), cache.hold(a)];
  add("b");
  first();
  first();
  expect(a.dispose).not.toHaveBeenCalled();
  second();
  expect(a.dispose).toHaveBeenCalledTimes(1);
});

test("signatures that are only asked for are bounded too, and push out nothing else", () => {
  const { cache, add } = filledCache(1);
  add("a");
  cache.store({ key: "b" }, { compileState: "compiling" });
  for (let i = 0; i < 5000; i++) cache.lookupOrCreate({ key: `${i}` });
  expect(["a", "b", "0"].map((key) => cache.lookup({ key })?.compileState)).toEqual([
    "compiled",
    "compiling",
    undefined,
  ]);
});

test("lazy mode compiles on a function's first run, and later on a signature's second request", () => {
  const profiler = new DeviceCompilationProfiler();
  expect(profiler.shouldCompileCluster(foo, "lazy", 1)).toBe(true);
  profiler.registerExecution(foo);
  expect([1, 2].map((requests) => profiler.shouldCompileCluster(foo, "lazy", requests))).toEqual([false, true]);
});

test("async mode has at most ten compilations going", () => {
  const profiler = new DeviceCompilationProfiler();
  for (let i = 0; i < 10; i++) {
    profiler.registerExecution(foo);
    profiler.incrementOngoingAsyncCompilations();
  }
  expect(profiler.shouldCompileCluster(foo, "async", 1)).toBe(false);
  profiler.decrementOngoingAsyncCompilations();
  expect(profiler.shouldCompileCluster(foo, "async", 1)).toBe(true);
});

test("a function that is compiled for every run is megamorphic for good, and only strict mode compiles it", () => {
  const heard: XlaActivity[] = [];
  onTestFinished(registerXlaActivityListener((activity) => heard.push(activity)));
  const profiler = new DeviceCompilationProfiler();
  for (let i = 0; i < 11; i++) {
    profiler.registerExecution(foo);
    profiler.registerCompilation(foo, 5, false);
  }
  expect(profiler.getCompileStats(foo)?.isMegamorphic).toBe(false);
  expect(heard.at(-1)).toMatchObject({ clusterName: "foo", compileCount: 11, cumulativeCompileTimeUs: 55 });
  for (let i = 0; i < 1000; i++) profiler.registerExecution(foo);
  const modes = ["strict", "lazy", "async"] as const;
  expect(modes.map((mode) => profiler.shouldCompileCluster(foo, mode, 9))).toEqual([true, false, false]);
  expect(heard.at(-1)).toMatchObject({ warning: "MEGAMORPHIC_FUNCTION" });
});
