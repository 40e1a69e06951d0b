import { describe, expect, test } from "vitest";
import { casesOf, expectAsEvaluated } from "../../../tools/fuzz/test/op-cases.js";
import { CpuDevice } from "../src/index.js";
import { emitModule } from "../src/wasm/emit-module.js";

describe("the Wasm emitter gives what the IR means, for every op on every type", () => {
  const device = new CpuDevice();

  test.each([1, 2, 4, 8, 16, 32])("in %i lanes", async (lanes) => {
    const cases = casesOf(lanes);
    await expectAsEvaluated(device, (kernels) => emitModule(kernels, { fma: false }), cases);
    expect(cases.length).toBeGreaterThan(100);
  });
});
