import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { DEVICES, formatEntry, formatNumber, importRivals, race, readCases, summarize } from "./race.js";

const USAGE = `node race.mjs [options]
  --only <regex>         only the workloads whose names match
  --device webgpu|wasm   leave out the other
  --tune                 let hloom tune its kernels first
  --json <file>          save the results`;

const DAWN_PACKAGE = "webgpu";

/** The rivals expect a browser's WebGPU. */
async function provideWebGpu(): Promise<void> {
  const { create, globals } = await import(/* @vite-ignore */ DAWN_PACKAGE);
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, "navigator", {
    value: { gpu: create([]), hardwareConcurrency: 1, userAgent: "Node" },
  });
  // Dawn refuses a view of shared memory, which a browser takes.
  const { writeBuffer } = GPUQueue.prototype;
  Object.defineProperty(GPUQueue.prototype, "writeBuffer", {
    value(this: GPUQueue, buffer: GPUBuffer, offset: number, data: Uint8Array, start?: number, size?: number) {
      const source = data.buffer instanceof SharedArrayBuffer ? data.slice() : (data as Uint8Array<ArrayBuffer>);
      return writeBuffer.call(this, buffer, offset, source, start, size);
    },
  });
}

async function main(): Promise<number> {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values } = parseArgs({ options: { only: text, device: text, json: text, tune: flag, help: flag } });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const devices = DEVICES.filter((device) => device === (values.device ?? device));
  if (devices.length === 0) throw new Error(`--device: expected webgpu or wasm, got "${values.device}".`);
  const inBundle = (path: string): URL => new URL(path, import.meta.url);
  const read = async (path: string): Promise<Uint8Array> => new Uint8Array(await readFile(inBundle(path)));
  const all = await readCases(read);
  const cases = all.filter(({ name }) => new RegExp(values.only ?? "").test(name));
  if (cases.length === 0) throw new Error(`--only matches none of ${all.map(({ name }) => name).join(", ")}.`);
  // ONNX Runtime would put Node's Worker there, and jax-js would wait for ever on it as on a Web Worker.
  Object.defineProperty(globalThis, "Worker", { get: () => undefined, set() {} });
  if (devices.includes("webgpu")) await provideWebGpu();

  const results = await race({
    cases,
    devices,
    read,
    rivals: await importRivals(inBundle("rivals/index.js")),
    platform: `Node ${process.versions.node} on ${process.platform}-${process.arch}`,
    // The rivals' threads are Web Workers.
    threads: 1,
    tune: values.tune ?? false,
    onHeat(_, { workload, device, entries, ratio }) {
      const cells = entries.map((entry) => `${entry.contender} ${formatEntry(entry)}`.padEnd(28));
      console.log(
        [workload.padEnd(14), device.padEnd(6), ...cells, ratio ? `${formatNumber(ratio)}×` : ""].join(" ").trimEnd(),
      );
    },
  });
  console.log(summarize(results).join("\n"));
  if (values.json) await writeFile(values.json, `${JSON.stringify(results, undefined, 2)}\n`);
  return Number(results.heats.length === 0 || results.heats.some(({ entries: [ours] }) => ours.problem !== undefined));
}

// The rivals keep their devices open.
process.exit(
  await main().catch((error: Error) => {
    console.error(error.message);
    return 2;
  }),
);
