// What browser.test.ts calls in the page.
import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import { parseHlo } from "@hloom/hlo";
import { LoadedExecutable } from "@hloom/runtime";
import { ExecutableCache, openStore } from "../../dist/index.js";

const NEGATE = "HloModule flip\nENTRY main { x = f32[2] parameter(0)\n ROOT y = f32[2] negate(x) }";

globalThis.scenarios = {
  async negate(name) {
    const outcome = { compiled: false, warnings: [] };
    const cache = new ExecutableCache(name, { onWarning: ({ code }) => outcome.warnings.push(code) });
    const executable = await cache.compile(parseHlo(NEGATE), cpuBackend(), { onPass: () => (outcome.compiled = true) });
    const loaded = await LoadedExecutable.load(executable, new CpuDevice());
    const [y] = await loaded.run([{ dtype: "f32", shape: [2], data: Float32Array.of(1, -2) }]);
    return { ...outcome, result: Array.from(y.data) };
  },

  list: (name) => new ExecutableCache(name).list(),
  clear: (name) => new ExecutableCache(name).clear(),

  async damage(name) {
    const store = openStore(name);
    const [entry] = await store.list();
    await store.write(entry.name, [(await store.read(entry.name)).subarray(0, -1)]);
  },

  async evict(name) {
    const store = openStore(name, { maxBytes: 30 });
    const tick = () => new Promise((resolve) => setTimeout(resolve, 3));
    for (const entry of ["a", "b", "c"]) await store.write(entry, [new Uint8Array(10)]).then(tick);
    await store.read("a").then(tick);
    await store.write("d", [new Uint8Array(10)]);
    const tooLarge = await store.write("e", [new Uint8Array(31)]).catch(({ code }) => code);
    return { names: (await store.list()).map((entry) => entry.name), tooLarge };
  },
};
