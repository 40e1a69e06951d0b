// What processes.test.ts runs: child.mjs <folder> <maxBytes> <first> <count> [die].
// It adds 0 to 5 to a number through the built package, each by a program of its own, and prints what happened.
import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import { ExecutableCache, openStore, registerXlaActivityListener } from "@hloom/cache";
import { parseHlo } from "@hloom/hlo";
import { LoadedExecutable } from "@hloom/runtime";

const [folder, maxBytes, first, count, die] = process.argv.slice(2);
const store = openStore(folder, { maxBytes: Number(maxBytes) });
if (die) {
  const write = store.write.bind(store);
  store.write = (name, parts) => {
    parts[Symbol.iterator] = function* () {
      yield* parts.slice(0, -1);
      process.kill(process.pid, "SIGKILL");
    };
    return write(name, parts);
  };
}

const outcome = { wrong: 0, hits: 0, warnings: [] };
registerXlaActivityListener(({ usedPersistentCache }) => (outcome.hits += usedPersistentCache));
const cache = new ExecutableCache(store, { onWarning: ({ message }) => outcome.warnings.push(message) });
const device = new CpuDevice();
// Told to start, so that all the processes reach the folder together.
process.stdout.write("\n");
for await (const _ of process.stdin);

for (let i = 0; i < Number(count); i++) {
  const addend = (Number(first) + i) % 6;
  const module = parseHlo(
    `ENTRY m { x = s32[] parameter(0)\n k = s32[] constant(${addend})\n ROOT y = s32[] add(x, k) }`,
  );
  const loaded = await LoadedExecutable.load(await cache.compile(module, cpuBackend()), device, { threads: 1 });
  const [sum] = await loaded.run([{ dtype: "s32", shape: [], data: Int32Array.of(40) }]);
  outcome.wrong += sum.data[0] !== 40 + addend;
}
console.log(JSON.stringify(outcome));
