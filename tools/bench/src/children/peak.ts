// What one core can reach under this engine's Wasm SIMD. The loops are assembled here, so they owe nothing to hloom.
import { bestTime, serve } from "./serve.js";

type Code = number | readonly Code[];
type Loop = (end: number) => void;

const unsigned = (n: number): number[] => (n < 128 ? [n] : [(n & 127) | 128, ...unsigned(n >>> 7)]);
const signed = (n: number): number[] => (n >= -64 && n < 64 ? [n & 127] : [(n & 127) | 128, ...signed(n >> 7)]);
const flatten = (code: Code): number[] => (typeof code === "number" ? [code] : code.flatMap(flatten));
const sized = (code: Code): Code => [unsigned(flatten(code).length), code];
const times = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

const get = (local: number): Code => [0x20, local];
const set = (local: number): Code => [0x21, local];
const i32 = (value: number): Code => [0x41, signed(value)];
const simd = (opcode: number): Code => [0xfd, unsigned(opcode)];
const load = (address: Code, offset: number): Code => [address, simd(0), 4, unsigned(offset)];
const store = (address: Code, offset: number, value: Code): Code => [address, value, simd(11), 4, unsigned(offset)];
const [ADD, MULTIPLY, FUSED_MULTIPLY_ADD] = [228, 230, 261].map(simd);

const [END, AT, A, B] = [0, 1, 2, 3];
/** With A and B they fit in 16 registers, and they are enough to hide the latency. */
const SUMS = times(12, (i) => 4 + i);
const PAGE_BYTES = 65536;
const READ_STEP = 128;
const UNROLL = 4;
const TRIPS = 50_000;
const FLOPS_PER_TRIP = UNROLL * SUMS.length * 8;
/** The loops take their operands from the first page and leave their sums beside them, so that none is dead code. */
const SUMS_OFFSET = 1024;

const memory = new WebAssembly.Memory({ initial: 1 });
new Float32Array(memory.buffer).fill(0.5);

/** `(end) => { for (at = 0; at < end; at += step) body }`, or undefined if the engine lacks an instruction. */
function loop(step: number, body: Code): Loop | undefined {
  const code = [
    [2, 1, 0x7f, 2 + SUMS.length, 0x7b],
    [A, B, ...SUMS].map((local) => [load(i32(0), 16 * local), set(local)]),
    [0x03, 0x40, body, get(AT), i32(step), 0x6a, 0x22, AT, get(END), 0x49, 0x0d, 0, 0x0b],
    SUMS.map((local) => store(i32(0), SUMS_OFFSET + 16 * local, get(local))),
    0x0b,
  ];
  const bytes = Uint8Array.from(
    flatten([
      [0, 97, 115, 109, 1, 0, 0, 0],
      [1, sized([1, 0x60, 1, 0x7f, 0])],
      [2, sized([1, 1, 109, 1, 109, 2, 0, 0])],
      [3, sized([1, 0])],
      [7, sized([1, 1, 102, 0, 0])],
      [10, sized([1, sized(code)])],
    ]),
  );
  if (!WebAssembly.validate(bytes)) return undefined;
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { m: { m: memory } }).exports.f as Loop;
}

const arithmetic = (update: (sum: Code) => Code): Loop | undefined =>
  loop(
    1,
    times(UNROLL, () => SUMS.map((sum) => [update(get(sum)), set(sum)])),
  );
const separate = arithmetic((sum) => [sum, get(A), MULTIPLY, get(B), ADD]);
const fused = arithmetic((sum) => [get(A), get(B), sum, FUSED_MULTIPLY_ADD]);
const read = loop(
  READ_STEP,
  times(READ_STEP / 16, (i) => [get(SUMS[i]), load(get(AT), 16 * i), ADD, set(SUMS[i])]),
);

/** Units of `work` a second. */
const rate = async (run: Loop | undefined, end: number, work: number, budgetMs: number): Promise<number> =>
  run ? (1000 * work) / (await bestTime(budgetMs, () => run(end))) : 0;

const methods = {
  hasFma: (): boolean => fused !== undefined,

  async flopsPerSecond(budgetMs: number): Promise<number> {
    const work = TRIPS * FLOPS_PER_TRIP;
    return Math.max(await rate(separate, TRIPS, work, budgetMs / 2), await rate(fused, TRIPS, work, budgetMs / 2));
  },

  /** Over as many bytes as the workload has, since what fits in a cache reads faster. */
  bytesPerSecond({ bytes, budgetMs }: { bytes: number; budgetMs: number }): Promise<number> {
    const end = Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES;
    const had = memory.buffer.byteLength;
    if (end > had) {
      memory.grow((end - had) / PAGE_BYTES);
      new Float32Array(memory.buffer, had).fill(0.5);
    }
    return rate(read, end, end, budgetMs);
  },
};

export type PeakMethods = typeof methods;
await serve(methods);
