import type { Kernel } from "@hloom/compiler/loop";
import { describe, expect, test } from "vitest";
import { caseOf, casesOf, expectAsEvaluated } from "../../../tools/fuzz/test/op-cases.js";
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
});
