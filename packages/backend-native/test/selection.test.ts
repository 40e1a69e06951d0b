import type { Kernel } from "@hloom/compiler/loop";
import { describe, expect, test } from "vitest";
import { caseOf, casesOf, expectAsEvaluated } from "../../../tools/fuzz/test/op-cases.js";
import { LoopBuilder } from "../../compiler/src/kernel/loop/builder.js";
import { encodeModule } from "../src/code-module.js";
import { emitModule } from "../src/emit-module.js";
import { NativeDevice } from "../src/index.js";
import { processorWith, RUNNABLE } from "./helpers.js";

describe.each(RUNNABLE)("%s gives what the IR means", (best) => {
  const device = new NativeDevice();
  const emit = (kernels: Kernel[]) => encodeModule(emitModule(kernels, processorWith(best).instructionSets));
  const widths = best === "avx2" ? [1, 2, 4, 8, 16, 32] : [1, 2, 3, 4, 8, 13, 16, 37, 64];

  test.each(widths)("for every op on every type, in %i lanes", async (lanes) => {
    const cases = [
      ...casesOf(lanes),
      caseOf("from f16", lanes, (b, read) => b.half("fromHalf", read("i32"))),
      // A NaN's payload is free.
      caseOf("to f16", lanes, (b, read) => b.half("toHalf", b.op("pmax", b.constant("f32", -1e30), read("f32")))),
    ];
    if (lanes === (best === "avx2" ? 8 : 16))
      cases.push(
        ...["i32", "f32"].map((type) =>
          caseOf(`permute ${type}`, lanes, (b, read) => b.permute(read(type), read("i32"))),
        ),
      );
    await expectAsEvaluated(device, emit, cases);
    expect(cases.length).toBeGreaterThan(100);
  });

  test.each([
    [
      "two ops",
      (b, v) => b.op("neg", v),
      (b, v, early, store) => {
        store();
        return b.add(early, v);
      },
    ],
    [
      "two of its lanes",
      (b, v) => b.lane(v, 0),
      (b, v, early, store) => {
        const lanes = [early, b.lane(v, 1)];
        store();
        return b.pack(2, (i) => lanes[i]);
      },
    ],
  ])("for a load that %s use far apart, and whose memory is written over", async (_, useEarly, useLate) => {
    const b = new LoopBuilder();
    const at = (buffer, offset) => ({ buffer, element: "f32", address: b.bufferStart(buffer), offset });
    const loaded = b.loadNow(at(1, 0), 4);
    const early = useEarly(b, loaded);
    let other = b.loadNow(at(1, 16), 4);
    for (let i = 0; i < 40; i++) other = b.op("neg", other);
    b.store(
      at(0, 0),
      useLate(b, loaded, early, () => b.store(at(1, 0), other)),
    );
    const kernel = { name: "k", body: b.finish(), taskCount: 1, scratchBytes: 0 };
    const args = [new Uint8Array(16), new Uint8Array(Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8).buffer)];

    await expectAsEvaluated(device, emit, [{ kernel, args, result: "f32" }]);
  });
});
