/** The tests of XLA's while_thunk_test.cc, under their own names. They are here because they need real devices. */
import { parseHlo } from "@hloom/hlo";
import { encodeMessage } from "@hloom/proto";
import { hloom } from "@hloom/proto/executable";
import { parseText, printText } from "@hloom/proto/text";
import {
  type BufferSlice,
  type ExecuteParams,
  LoadedExecutable,
  SequentialThunk,
  Thunk,
  ThunkInfo,
  WhileThunk,
} from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import { describe, expect, onTestFinished, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { chooseBackend } from "../src/backends.js";

const NO_INFO: ThunkInfo = { profileAnnotation: "" };
const NO_SLICE: BufferSlice = { allocation: 0, offset: 0, size: 0 };

class DummyThunk extends Thunk {
  constructor(
    readonly kind: string,
    info: ThunkInfo,
  ) {
    super(info);
  }

  static fromProto(proto: hloom.IThunkProto, kind: string): DummyThunk {
    return new DummyThunk(kind, ThunkInfo.fromProto(proto.thunkInfo));
  }

  execute(): void {}

  override toProto(): hloom.IThunkProto {
    return { thunkInfo: ThunkInfo.toProto(this.info) };
  }
}

function iterationOf(params: ExecuteParams, loop: string): number | undefined {
  try {
    return WhileThunk.currentLoopIteration(params, loop);
  } catch (error) {
    if (error instanceof HloomError && error.code === "NOT_FOUND") return undefined;
    throw error;
  }
}

class IterationLoggerThunk extends Thunk {
  readonly kind = "kernel";
  readonly loggedCounters: (number | undefined)[] = [];

  constructor(readonly loop: string) {
    super(NO_INFO);
  }

  execute(params: ExecuteParams): void {
    this.loggedCounters.push(iterationOf(params, this.loop));
  }
}

const sequence = (...thunks: Thunk[]) => new SequentialThunk(NO_INFO, thunks);
const whileThunk = (loop: string, body: Thunk, tripCount: number) =>
  new WhileThunk(NO_INFO, loop, NO_SLICE, sequence(), sequence(body), tripCount);

describe.each(["cpu", "webgpu"] as const)("KnownTripCountWhileThunkTest on %s", (backend) => {
  if (backend === "webgpu") needsAdapter();

  async function loadThunk(thunk: Thunk): Promise<LoadedExecutable> {
    const { client } = await chooseBackend({ backend });
    const empty = await client.compileAheadOfTime(parseHlo("ENTRY main { ROOT nothing = () tuple() }"));
    const loaded = await LoadedExecutable.load(
      { ...empty, main: { ...empty.main, thunks: sequence(thunk) } },
      client.device(),
    );
    onTestFinished(() => loaded.dispose());
    return loaded;
  }
  const executeThunk = async (thunk: Thunk) => (await loadThunk(thunk)).execute([]);

  test("CurrentLoopIterationKnownTripCountTest", async () => {
    const logger = new IterationLoggerThunk("loop");
    await executeThunk(whileThunk("loop", logger, 5));
    expect(logger.loggedCounters).toEqual([0, 1, 2, 3, 4]);
  });

  test("CurrentLoopIterationNestedTest", async () => {
    const logger = new IterationLoggerThunk("outer");
    await executeThunk(whileThunk("outer", whileThunk("inner", logger, 2), 3));
    expect(logger.loggedCounters).toEqual([0, 0, 1, 1, 2, 2]);
  });

  test("CurrentLoopIterationUnknownLoopTest", async () => {
    const logger = new IterationLoggerThunk("not running");
    await executeThunk(whileThunk("loop", logger, 3));
    expect(logger.loggedCounters).toEqual([undefined, undefined, undefined]);
  });

  test("two runs that overlap each see their own iterations of nested loops", async () => {
    const runs: ExecuteParams[] = [];
    const log: string[] = [];
    class WaitingLoggerThunk extends Thunk {
      readonly kind = "waiting-logger";

      async execute(params: ExecuteParams): Promise<void> {
        if (!runs.includes(params)) runs.push(params);
        const name = "ab"[runs.indexOf(params)];
        // The second run goes at half the speed, so the two are on different trips.
        for (let turn = 0; turn < (name === "a" ? 1 : 2); turn++) await new Promise(setImmediate);
        log.push(`${name}${iterationOf(params, "outer")}${iterationOf(params, "inner")}`);
      }
    }
    const loaded = await loadThunk(whileThunk("outer", whileThunk("inner", new WaitingLoggerThunk(NO_INFO), 2), 3));
    await Promise.all([loaded.execute([]), loaded.execute([])]);
    for (const name of "ab") {
      const own = log.filter((entry) => entry[0] === name).map((entry) => entry.slice(1));
      expect(own).toEqual(["00", "01", "10", "11", "20", "21"]);
    }
    expect(log.indexOf("b00")).toBeLessThan(log.indexOf("a21"));
  });
});

describe("WhileThunkTest", () => {
  const thunkInfo: ThunkInfo = { profileAnnotation: "profile_annotation", executionStreamId: 123 };
  const parse = (text: string) => parseText("hloom.ThunkProto", hloom.ThunkProto, text);
  const print = (proto: hloom.IThunkProto) => printText("hloom.ThunkProto", hloom.ThunkProto, proto);

  function expectEqualsProto(got: hloom.IThunkProto, want: hloom.IThunkProto): void {
    expect(print(got)).toBe(print(want));
    expect(encodeMessage(hloom.ThunkProto, got)).toEqual(encodeMessage(hloom.ThunkProto, want));
  }

  const INFO_TEXT = `thunk_info {
    profile_annotation: "profile_annotation"
    execution_stream_id: 123
  }`;
  const whileText = (slice: string) => `
    ${INFO_TEXT}
    while_thunk {
      condition_result_buffer_index { ${slice} }
      condition_thunk_sequence {
        thunks { ${INFO_TEXT} }
        thunks { ${INFO_TEXT} }
      }
      body_thunk_sequence {
        thunks { ${INFO_TEXT} }
        thunks { ${INFO_TEXT} }
      }
      trip_count: 10
    }`;

  test("ToProto", () => {
    const dummies = (...kinds: string[]) =>
      new SequentialThunk(
        thunkInfo,
        kinds.map((kind) => new DummyThunk(kind, thunkInfo)),
      );
    const slice = { allocation: 0, offset: 0, size: 256 };
    const thunk = new WhileThunk(
      thunkInfo,
      "",
      slice,
      dummies("conditional", "conditional"),
      dummies("gemm", "custom-call"),
      10,
    );
    expectEqualsProto(thunk.toProto(), parse(whileText("size: 256")));
  });

  test("FromProto", () => {
    const proto = parse(whileText("buffer_allocation_index: 1 offset: 16 size: 256"));
    const allocations = [{ size: 1024 }, { size: 1024 }];
    const thunk = WhileThunk.fromProto(thunkInfo, proto.whileThunk ?? {}, allocations, (nested) =>
      DummyThunk.fromProto(nested, "custom-call"),
    );
    expect(thunk).toBeInstanceOf(WhileThunk);
    expectEqualsProto(thunk.toProto(), proto);
  });
});
