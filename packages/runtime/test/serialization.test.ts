import { encodeMessage } from "@hloom/proto";
import { hloom } from "@hloom/proto/executable";
import { parseText, printText } from "@hloom/proto/text";
import { arrayShape, hostArray } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import { describe, expect, test } from "vitest";
import {
  type BufferAllocation,
  ConditionalThunk,
  CopyThunk,
  CustomCallThunk,
  type Executable,
  type ExecuteParams,
  KernelThunk,
  LoadedExecutable,
  type Program,
  Thunk,
  ThunkInfo,
  thunkFromProto,
  type UserThunkDeserializer,
  WhileThunk,
} from "../src/index.js";
import { xxh32 } from "../src/serialization/xxh32.js";
import { deserializeExecutable, readSavedExecutable, serializeExecutable } from "../src/serialization.js";
import { bytesIn, CallbackThunk, FakeDevice, INFO, sequence } from "./helpers.js";

const slice = (allocation: number, offset = 0, size = 2) => ({ allocation, offset, size });
const u8 = (...values: number[]) => hostArray("u8", [values.length], values);
const error = (code: string, message: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(message) });

const shape = arrayShape("u8", [2]);
const WEIGHTS = Uint8Array.of(40, 50);
const ALLOCATIONS: BufferAllocation[] = [
  { kind: "parameter", number: 0, donated: true, size: 2 },
  { kind: "prepared", index: 0, size: 2 },
  { kind: "output", size: 2 },
  { kind: "temp", size: 8 },
];
const increment = new KernelThunk({ profileAnnotation: "increment", executionStreamId: 7 }, 0, [slice(0)]);
const EVERY_KIND = sequence(
  new WhileThunk(INFO, "three", slice(3, 4, 1), sequence(), sequence(increment), 3),
  new WhileThunk(INFO, "none", slice(3, 4, 1), sequence(), sequence(increment), 0),
  new WhileThunk(INFO, "unknown", slice(3, 4, 1), sequence(new CopyThunk(INFO, slice(3), slice(3, 2))), sequence()),
  new ConditionalThunk(INFO, slice(0, 1, 1), [sequence(increment), sequence()]),
  new CustomCallThunk(INFO, "reverse", "{}", [{ slice: slice(1), shape }], [{ slice: slice(2), shape }]),
);

const executableWith = (main: Partial<Program> = {}): Executable => ({
  name: "program",
  inputs: [{ name: "x", shape }],
  outputs: ["y", "weights"].map((name) => ({ name, shape })),
  code: { platform: "fake", bytes: Uint8Array.of(1, 2, 3), kernels: [{ taskCount: 1, scratchBytes: 64 }] },
  prepare: [
    {
      allocations: [
        { kind: "constant", bytes: WEIGHTS, size: 2 },
        { kind: "output", size: 2 },
      ],
      thunks: sequence(new CopyThunk(INFO, slice(0), slice(1))),
      results: [1],
    },
  ],
  main: { allocations: ALLOCATIONS, thunks: EVERY_KIND, results: [0, 2], ...main },
});

/** Makes the checksum right again. */
function resealed(file: Uint8Array): Uint8Array {
  new DataView(file.buffer).setUint32(8, xxh32(file.subarray(12)), true);
  return file;
}

test.each([
  [0, 0x2cc5d05],
  [3, 0x663e9a55],
  [15, 0x57c01ece],
  [16, 0xb72837f4],
  [23, 0xc8461e09],
  [40001, 0x99fec710],
])("the checksum of %i bytes is the one that libxxhash gives", (length, hash) => {
  expect(xxh32(Uint8Array.from({ length: length + 1 }, (_, i) => (i + 250) % 251).subarray(1))).toBe(hash);
});

describe("a thunk of every kind comes back", () => {
  const expectSame = (proto: hloom.IThunkProto) => expect(thunkFromProto(proto, ALLOCATIONS)).toEqual(EVERY_KIND);

  test("from binary", () => expectSame(hloom.ThunkProto.decode(encodeMessage(hloom.ThunkProto, EVERY_KIND.toProto()))));

  test("from text", () => {
    const text = printText("hloom.ThunkProto", hloom.ThunkProto, EVERY_KIND.toProto());
    expectSame(parseText("hloom.ThunkProto", hloom.ThunkProto, text));
  });
});

test("an executable comes back whole, and runs", async () => {
  const executable = deserializeExecutable(serializeExecutable(executableWith()));
  expect(executable).toEqual(executableWith());
  const loaded = await LoadedExecutable.load(executable, new FakeDevice(), {
    customCalls: { reverse: ([x], [y]) => void (y.data as Uint8Array).set((x.data as Uint8Array).toReversed()) },
  });
  expect(loaded.run([u8(10, 1)])).toEqual([u8(14, 1), u8(50, 40)]);
});

test("a constant that the source shares is stored once, and read as a view of the file", () => {
  const source = { hlo: Uint8Array.of(9), constants: [WEIGHTS.subarray()] };
  const file = serializeExecutable(executableWith(), { source, producer: "me", requirements: { fma: 1 } });
  const saved = readSavedExecutable(file);
  expect(saved).toMatchObject({ source, producer: "me", requirements: { fma: 1 }, platform: "fake" });
  const [constant] = saved.executable().prepare[0].allocations;
  const bytes = constant.kind === "constant" ? constant.bytes : undefined;
  expect(bytes).toBe(saved.source?.constants[0]);
  expect(bytes?.buffer).toBe(file.buffer);
});

describe("a thunk of a user's own class", () => {
  class FillThunk extends Thunk {
    readonly kind = "fill";

    constructor(
      info: ThunkInfo,
      readonly value: number,
    ) {
      super(info);
    }

    execute({ buffers }: ExecuteParams): void {
      bytesIn(buffers[2]).fill(this.value);
    }

    override toProto(): hloom.IThunkProto {
      return {
        thunkInfo: ThunkInfo.toProto(this.info),
        userThunk: { kind: "fill", payload: Uint8Array.of(this.value) },
      };
    }
  }
  const inLoop = (thunk: Thunk) =>
    executableWith({ thunks: sequence(new WhileThunk(INFO, "", slice(3), sequence(), sequence(thunk), 1)) });

  test("is read by the user's deserializer, and refused without it", async () => {
    const file = serializeExecutable(inLoop(new FillThunk(INFO, 6)));
    const deserializer: UserThunkDeserializer = ({ thunkInfo, userThunk }) =>
      userThunk?.payload ? new FillThunk(ThunkInfo.fromProto(thunkInfo), userThunk.payload[0]) : undefined;
    const loaded = await LoadedExecutable.load(deserializeExecutable(file, { deserializer }), new FakeDevice());
    expect(loaded.run([u8(1, 2)])).toEqual([u8(1, 2), u8(6, 6)]);
    expect(() => deserializeExecutable(file)).toThrow(error("UNIMPLEMENTED", 'the kind "fill"'));
  });

  test("cannot be saved without toProto", () => {
    expect(() => serializeExecutable(inLoop(new CallbackThunk(() => {})))).toThrow(
      error("UNIMPLEMENTED", 'The callback thunk "test" has no toProto'),
    );
  });
});

test("loops are saved 30 deep, and no deeper", () => {
  const nested = (depth: number): Program["thunks"] =>
    sequence(depth === 0 ? EVERY_KIND.thunks[4] : new WhileThunk(INFO, "", slice(3), sequence(), nested(depth - 1), 1));
  const save = (depth: number) => serializeExecutable(executableWith({ thunks: nested(depth) }));
  expect(deserializeExecutable(save(30)).main.thunks).toEqual(nested(30));
  expect(() => save(31)).toThrow(error("RESOURCE_EXHAUSTED", "31 deep"));
});

describe("a bad file", () => {
  const file = serializeExecutable(executableWith());
  const only = (thunk: Thunk) => ({ thunks: sequence(thunk) });

  test.each<[Partial<Program>, string]>([
    [only(new KernelThunk(INFO, 0, [slice(3, 7)])), "within the 8 bytes of allocation 3, found 2 bytes at 7"],
    [only(new KernelThunk(INFO, 0, [slice(3, -1)])), "offset: expected a whole number"],
    [only(new KernelThunk(INFO, 0, [slice(4)])), "buffer_allocation_index: expected a whole number below 4, found 4"],
    [only(new KernelThunk(INFO, 1, [])), "the kernel of test: expected a whole number below 1"],
    [only(new CopyThunk(INFO, slice(3, 0, 8), slice(2))), "the source's 8 bytes, found 2"],
    [only(new ConditionalThunk(INFO, slice(3, 0, 4), [])), "found 0 for 4 bytes"],
    [only(new WhileThunk(INFO, "", slice(3, 0, 0), sequence(), sequence())), "expected a pred"],
    [only(new CustomCallThunk(INFO, "", "", [], [{ slice: slice(3, 0, 1), shape }])), "2 bytes of u8[2], found 1"],
    [{ results: [2, 2] }, "2 different results, found 1"],
    [{ results: [0, 1] }, "allocation 1 (prepared)"],
    [{ allocations: ALLOCATIONS.with(1, { kind: "prepared", index: 1, size: 2 }) }, "allocation 1: expected"],
    [{ allocations: ALLOCATIONS.with(1, { kind: "constant", bytes: WEIGHTS, size: 3 }) }, "3 bytes in allocation 1"],
    [{ allocations: ALLOCATIONS.with(2, { kind: "output", size: 3 }) }, "output weights"],
    [{ allocations: ALLOCATIONS.with(0, { kind: "output", size: 2 }) }, "1 parameters, found 0"],
  ])("whose parts disagree is refused, case %#", (main, message) => {
    expect(() => deserializeExecutable(serializeExecutable(executableWith(main)))).toThrow(error("DATA_LOSS", message));
  });

  test("is noticed wherever it is cut or changed", () => {
    for (let at = 6; at < file.length; at++) {
      expect(() => readSavedExecutable(file.subarray(0, at))).toThrow(error("DATA_LOSS", "damaged"));
      expect(() => readSavedExecutable(file.with(at, file[at] ^ 4))).toThrow(error("DATA_LOSS", "damaged"));
    }
  });

  test("with a right checksum gives an executable or a HloomError", () => {
    const failures: unknown[] = [];
    for (let at = 12; at < file.length; at++) {
      for (const byte of [0, file[at] + 1, 0xff]) {
        try {
          deserializeExecutable(resealed(file.with(at, byte)));
        } catch (failure) {
          failures.push(failure);
        }
      }
    }
    expect(failures.length).toBeGreaterThan(file.length);
    expect(failures.filter((failure) => !(failure instanceof HloomError))).toEqual([]);
  });

  test("from a later format, or of another kind, says so", () => {
    expect(() => readSavedExecutable(resealed(file.with(12, 2)))).toThrow(error("FAILED_PRECONDITION", "version 2"));
    expect(() => readSavedExecutable(new TextEncoder().encode("HloModule m"))).toThrow(
      error("INVALID_ARGUMENT", 'start with "HloModule m"'),
    );
  });
});
