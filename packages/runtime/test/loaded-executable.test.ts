import { arrayShape, type HostArray, hostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import {
  CopyThunk,
  CustomCallThunk,
  type Executable,
  KernelThunk,
  LoadedExecutable,
  type Thunk,
  WhileThunk,
} from "../src/index.js";
import { CallbackThunk, FakeDevice, INFO, nextTurn, sequence } from "./helpers.js";

const whole = (allocation: number) => ({ allocation, offset: 0, size: 2 });
const copy = (from: number, to: number) => new CopyThunk(INFO, whole(from), whole(to));
const increment = (allocation: number) => new KernelThunk(INFO, 0, [whole(allocation)]);
const u8 = (...values: number[]) => hostArray("u8", [values.length], values);
const error = (code: string, message: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(message) });

/** x goes through a temporary, where `middle` runs and it gains 1. The second result is prepared from a constant. */
function executableWith(...middle: Thunk[]): Executable {
  const [shape, size] = [arrayShape("u8", [2]), 2];
  const output = { kind: "output", size } as const;
  return {
    name: "program",
    inputs: [{ name: "x", shape }],
    outputs: ["y", "weights"].map((name) => ({ name, shape })),
    code: { platform: "fake", bytes: new Uint8Array(), kernels: [] },
    prepare: [
      {
        allocations: [{ kind: "constant", bytes: Uint8Array.of(40, 50), size }, output],
        thunks: sequence(copy(0, 1), increment(1)),
        results: [1],
      },
    ],
    main: {
      allocations: [
        { kind: "parameter", number: 0, donated: false, size },
        { kind: "temp", size },
        { kind: "prepared", index: 0, size },
        output,
        output,
      ],
      thunks: sequence(copy(0, 1), ...middle, increment(1), copy(1, 3), copy(2, 4)),
      results: [3, 4],
    },
  };
}

test("a run that waits for nothing is synchronous, and only what was prepared stays on the device", async () => {
  const device = new FakeDevice();
  const loaded = await LoadedExecutable.load(executableWith(), device);
  expect(loaded.run([u8(1, 2)])).toEqual([u8(2, 2), u8(41, 50)]);
  expect(device.live.size).toBe(1);
});

test("overlapping runs have their own temporaries, and dispose waits for them", async () => {
  const device = new FakeDevice(true);
  const loaded = await LoadedExecutable.load(executableWith(new CallbackThunk(nextTurn)), device);
  const runs = [loaded.run([u8(1, 2)]), loaded.run([u8(7, 8)])];
  loaded.dispose();
  loaded.dispose();
  expect(() => loaded.run([u8(0, 0)])).toThrow(error("FAILED_PRECONDITION", "program has been disposed"));
  expect(await Promise.all(runs)).toEqual([
    [u8(2, 2), u8(41, 50)],
    [u8(8, 8), u8(41, 50)],
  ]);
  expect(device.live.size).toBe(0);
});

test("a run that fails after waiting frees all that it took", async () => {
  const device = new FakeDevice(true);
  const loaded = await LoadedExecutable.load(
    executableWith(new CallbackThunk(() => Promise.reject(new Error("lost")))),
    device,
  );
  await expect(loaded.run([u8(1, 2)])).rejects.toThrow("lost");
  expect(device.live.size).toBe(1);
});

test.each(["mine", "constructor"])("the unknown custom call %s is refused at load", async (target) => {
  const executable = executableWith(new CustomCallThunk(INFO, target, "", [], []));
  await expect(LoadedExecutable.load(executable, new FakeDevice())).rejects.toThrow(
    error("UNIMPLEMENTED", `"${target}" is not registered`),
  );
});

describe("a wrong argument is named", () => {
  test.each<[unknown, string]>([
    [[], "Expected 1 argument (x: u8[2]), got 0."],
    [u8(1, 2), "got something that is not a list"],
    [[u8(1, 2, 3)], "Argument 0 (x): expected u8[2], got u8[3]."],
    [[hostArray("s8", [2], [1, 2])], "expected u8[2], got s8[2]. Convert it to u8."],
    [[{ ...u8(1, 2), data: new Uint8Array(1) }], "as Uint8Array(2), got Uint8Array(1)."],
    [[{ ...u8(1, 2), data: new Int8Array(2) }], "as Uint8Array(2), got Int8Array(2)."],
    [[{ ...u8(1, 2), data: [1, 2] }], "data: Array }"],
    [[new Uint8Array(2)], "got a bare Uint8Array."],
    [[null], "got null."],
  ])("on the host, case %#", async (args, message) => {
    const loaded = await LoadedExecutable.load(executableWith(), new FakeDevice());
    expect(() => loaded.run(args as HostArray[])).toThrow(error("INVALID_ARGUMENT", message));
  });

  test("on the device, before any kernel can run past its end", async () => {
    const device = new FakeDevice();
    const loaded = await LoadedExecutable.load(executableWith(), device);
    expect(() => loaded.execute([])).toThrow(error("INVALID_ARGUMENT", "Expected 1 argument"));
    expect(() => loaded.execute([device.allocator.allocate(1)])).toThrow(
      error("INVALID_ARGUMENT", "Argument 0 (x): expected the 2 bytes of u8[2], got 1."),
    );
  });
});

test("one memory cannot be both a donated argument and another", async () => {
  const { inputs, outputs, main, ...rest } = executableWith();
  const device = new FakeDevice();
  const allocations = [true, false].map(
    (donated, number) => ({ kind: "parameter", number, donated, size: 2 }) as const,
  );
  const loaded = await LoadedExecutable.load(
    {
      ...rest,
      inputs: [...inputs, ...inputs],
      outputs: inputs,
      main: { allocations, thunks: sequence(), results: [0] },
    },
    device,
  );
  const [a, b] = [device.allocator.allocate(2), device.allocator.allocate(2)];
  expect(loaded.execute([a, b])).toEqual([a]);
  expect(() => loaded.execute([a, a])).toThrow(
    error("INVALID_ARGUMENT", "Argument 1 (x) is the same memory as argument 0"),
  );
});

describe("with a signal", () => {
  const forever = new WhileThunk(INFO, "", whole(1), sequence(), sequence(), Number.MAX_SAFE_INTEGER);

  test("a loop with nothing in it stops, and frees all that the run took", async () => {
    const [device, controller] = [new FakeDevice(), new AbortController()];
    const loaded = await LoadedExecutable.load(executableWith(forever), device);
    setTimeout(() => controller.abort("enough"));
    const run = loaded.run([u8(1, 2)], { signal: controller.signal });
    loaded.dispose();
    await expect(run).rejects.toMatchObject({ code: "CANCELLED", cause: "enough" });
    expect(device.live.size).toBe(0);
  });

  test("that is none, the run is refused", async () => {
    const loaded = await LoadedExecutable.load(executableWith(forever), new FakeDevice());
    const signal = new AbortController() as unknown as AbortSignal;
    expect(() => loaded.run([u8(1, 2)], { signal })).toThrow(error("INVALID_ARGUMENT", "expected an AbortSignal"));
  });
});

test("a profile keeps the first 100,000 events, and counts all", async () => {
  const loop = new WhileThunk(INFO, "", whole(1), sequence(), sequence(increment(1)), 100_000);
  const loaded = await LoadedExecutable.load(executableWith(loop), new FakeDevice());
  const { events, droppedEvents, thunks } = await loaded.profile([u8(1, 2)]);
  expect([events.length, droppedEvents]).toEqual([100_000, 5]);
  expect(thunks.map(({ calls }) => calls).sort()).toEqual([1, 1, 1, 1, 1, 100_000]);
});
