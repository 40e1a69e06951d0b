import type { Block, Statement } from "@hloom/compiler/loop";
import { parseHlo } from "@hloom/hlo";
import { hostArray, zeros } from "@hloom/shape";
import { describe, expect, onTestFinished, test } from "vitest";
import { needsAdapter } from "../../config/gpu-test.mjs";
import { check } from "../src/check.js";
import { CheckedCpuDevice } from "../src/checked/checked-cpu-device.js";
import { plainProgram } from "../src/program.js";
import { cpuTarget, type Target, webgpuTarget } from "../src/targets.js";
import { withKernels } from "./helpers.js";

const FIVE = hostArray("f32", [5], [3, 1, 4, 1, 5]);
const NEGATE = plainProgram(parseHlo("ENTRY main { x = f32[5] parameter(0)  ROOT y = f32[5] negate(x) }"), [FIVE]);
const LESS = "less { p = f32[] parameter(0)  q = f32[] parameter(1)  ROOT r = pred[] compare(p, q), direction=LT }";
const LONG_SORT = plainProgram(
  parseHlo(`${LESS} ENTRY main { x = f32[30] parameter(0)  ROOT y = f32[30] sort(x), dimensions={0}, to_apply=less }`),
  [zeros("f32", [30])],
);
/** The first kernel writes to the arena. */
const THROUGH_ARENA = plainProgram(
  parseHlo(`${LESS}
    ENTRY main {
      x = f32[5] parameter(0)
      sorted = f32[5] sort(x), dimensions={0}, to_apply=less
      ROOT y = f32[5] reverse(sorted), dimensions={0}
    }`),
  [FIVE],
);

/** Each store is made a little further on as well, before the right one. So the results stay right. */
const storingTwice =
  (buffer: number, distance: number) =>
  (statement: Statement): Block =>
    statement.kind === "store" && statement.access.buffer === buffer
      ? [{ ...statement, access: { ...statement.access, offset: statement.access.offset + distance } }, statement]
      : [statement];

const faultOf = async (...args: Parameters<typeof check>) => (await check(...args)).fault?.message;

describe.each([
  ["the CPU", async () => cpuTarget()],
  ["WebGPU", webgpuTarget],
])("on %s", (name, makeTarget) => {
  if (name === "WebGPU") needsAdapter();
  const open = async (): Promise<Target> => {
    const target = await makeTarget();
    onTestFinished(target.dispose);
    // With two threads there is no trial at the end of the memory, which would see the fault before the guards do.
    return { ...target, threadCounts: [2] };
  };

  test("a right program passes", async () => {
    expect(await faultOf(THROUGH_ARENA, await open())).toBeUndefined();
  });

  test.each([
    ["a result", NEGATE],
    ["a temporary", THROUGH_ARENA],
  ])("a write just past %s hits its guard", async (_, program) => {
    const overrunning = withKernels(await open(), storingTwice(1, 20));
    expect(await faultOf(program, overrunning)).toMatch(/Kernel 0 wrote to byte 20 of argument 1, which has 20/);
  });

  test("a result that is never written is poison", async () => {
    const lazy = withKernels(await open(), (statement) => (statement.kind === "store" ? [] : [statement]));
    expect(await faultOf(NEGATE, lazy)).toMatch(/expected -3, got NaN/);
  });
});

describe("on the CPU alone", () => {
  test("a read past the end traps, although nothing uses what it read", async () => {
    const peeking = withKernels(cpuTarget(), (statement) => {
      if (statement.kind !== "let" || statement.operation.op !== "load") return [statement];
      const { operation, result } = statement;
      const access = { ...operation.access, offset: operation.access.offset + 4 };
      return [{ ...statement, result: { ...result }, operation: { ...operation, access } }, statement];
    });
    expect(await faultOf(NEGATE, peeking)).toMatch(/Kernel 0 went past the end of argument 0, which has 20 bytes/);
  });

  test("a write past the scratch memory hits its guard", async () => {
    const cpu = cpuTarget();
    const stingy: Target = {
      ...cpu,
      async compile(...args) {
        const { code, ...rest } = await cpu.compile(...args);
        return { ...rest, code: { ...code, kernels: code.kernels.map((launch) => ({ ...launch, scratchBytes: 0 })) } };
      },
    };
    expect(await faultOf(LONG_SORT, stingy)).toMatch(/of its scratch memory, which has 0/);
  });

  test("freed memory is poisoned, and cannot be used or freed again", () => {
    const device = new CheckedCpuDevice();
    const memory = device.allocator.allocate(2);
    device.write(memory, 0, Uint8Array.of(1, 2));
    expect(() => device.read(memory, 1, 2)).toThrow("A read names bytes 1 to 3 of a buffer of 2");
    device.allocator.deallocate(memory);

    expect(device.inner.read(memory, 0, 2)).toEqual(Uint8Array.of(0xff, 0xff));
    expect(() => device.read(memory, 0, 2)).toThrow("A read names a buffer that was freed");
    expect(() => device.allocator.deallocate(memory)).toThrow("A free names a buffer that was freed");
  });
});
