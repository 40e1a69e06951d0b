// What one core can reach at its full vector width. The loops are those of `peak.ts`, written out in the loop IR.
import { NativeDevice, nativeDefinition } from "@hloom/backend-native";
import type { Operation, Statement, Value } from "@hloom/compiler/loop";
import type { PeakMethods } from "./peak.js";
import { bestTime, serve } from "./serve.js";

/** With two operands they fit in 16 registers, and they are enough to hide the latency. */
const SUMS = 12;
const TRIPS = 100_000;
const { target, emitCode } = nativeDefinition();
const { vectorBytes } = target;
const device = new NativeDevice();

/** Seconds for `trips` trips, each of which adds a product to every sum, or else a vector that it reads. */
async function time(kind: "multiply" | "read", trips: number, budgetMs: number): Promise<number> {
  let count = 0;
  const value = (type: Value["type"]): Value => ({ id: count++, type, lanes: type === "f32" ? vectorBytes / 4 : 1 });
  const [outer, body]: Statement[][] = [[], []];
  const define = (block: Statement[], type: Value["type"], operation: Operation, ...args: Value[]): Value => {
    const result = value(type);
    block.push({ kind: "let", result, operation, args });
    return result;
  };
  const at = (address: Value, i: number) => ({ buffer: 0, element: "f32", address, offset: i * vectorBytes }) as const;
  const load = (block: Statement[], address: Value, i: number) =>
    define(block, "f32", { op: "load", access: at(address, i) }, address);

  const [first, pointer] = [define(outer, "ptr", { op: "bufferStart", buffer: 0 }), value("ptr")];
  const [start, end] = [0, trips].map((bound) => define(outer, "i32", { op: "constant", bits: BigInt(bound) }));
  const factors = [0, 1].map((i) => load(outer, first, i));
  const sums = Array.from({ length: SUMS }, () => define(outer, "f32", { op: "copy" }, factors[0]));
  for (const [i, variable] of sums.entries()) {
    const sum = define(body, "f32", { op: "copy" }, variable);
    const others = kind === "read" ? [load(body, pointer, i)] : factors;
    const next = define(body, "f32", { op: kind === "read" ? "add" : "mulAdd" }, ...others, sum);
    body.push({ kind: "assign", variable, value: next });
  }
  const inductions = [{ value: pointer, initial: first, step: SUMS * vectorBytes }];
  outer.push({ kind: "for", counter: value("i32"), start, end, counterUsed: false, inductions, body });
  for (const [i, sum] of sums.entries()) outer.push({ kind: "store", access: at(first, 2 + i), value: sum });

  const kernels = [{ name: kind, body: outer, taskCount: 1, scratchBytes: 0 }];
  const code = { platform: device.platform, bytes: emitCode(kernels, target), kernels };
  const library = await device.loadKernels(code, { threads: 1 });
  const size = (kind === "read" ? trips + 2 : 2) * SUMS * vectorBytes;
  const memory = device.allocator.allocate(size);
  device.write(memory, 0, new Uint8Array(new Float32Array(size / 4).fill(0.5).buffer));
  const ms = await bestTime(budgetMs, () => library.launch(0, [{ allocation: 0, offset: 0, size }], [memory]));
  device.allocator.deallocate(memory);
  library.dispose();
  return ms / 1000;
}

const methods: PeakMethods = {
  hasFma: () => true,
  flopsPerSecond: async (budgetMs) => (TRIPS * SUMS * vectorBytes) / 2 / (await time("multiply", TRIPS, budgetMs)),
  async bytesPerSecond({ bytes, budgetMs }) {
    const trips = Math.ceil(bytes / (SUMS * vectorBytes));
    return (trips * SUMS * vectorBytes) / (await time("read", trips, budgetMs));
  },
};

await serve(methods);
