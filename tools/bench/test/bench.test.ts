import { analyzeCost, parseHlo } from "@hloom/hlo";
import { hostArray } from "hloom";
import { describe, expect, test } from "vitest";
import { needsAdapter } from "../../config/gpu-test.mjs";
import { assertClose, check, measure } from "../src/measure.js";
import { formatTable, withShares } from "../src/table.js";
import { formatGpuReport, measureGpu } from "../src/webgpu.js";
import { WORKLOADS } from "../src/workloads.js";

test.each(WORKLOADS)("$name agrees with the interpreter, and is a valid program at full size", async (workload) => {
  await expect(check(workload)).resolves.toBeUndefined();
  expect(analyzeCost(parseHlo(workload.hlo("full")))).toMatchObject({ uncountedLoops: 0, uncountedCalls: 0 });
});

test.each([1.01, Number.NaN])("a result of %s for 1 stops the benchmark", (wrong) => {
  const [got, want] = [wrong, 1].map((value) => hostArray("f32", [2], [0, value]));
  expect(() => assertClose("matmul", got, want)).toThrow(/^matmul: element 1 is .*, not 1$/);
});

describe("on webgpu", () => {
  needsAdapter();

  test("each workload agrees with the CPU in one submission, and only hardware is timed", async () => {
    const report = await measureGpu(WORKLOADS, "small", 0);
    expect(report.workloads.map(({ submissions }) => submissions)).toEqual(WORKLOADS.map(() => 1));
    expect(report.workloads.find(({ name }) => name === "elementwise")?.dispatches).toBe(1);
    expect(report.workloads[0].runMs === undefined).toBe(report.adapter.software);
    expect(formatGpuReport(report)).toContain(report.adapter.software ? "GPU speed is unmeasured" : "run ms");
  });
});

test("the table has a line for each workload, with its share of the best rate", async () => {
  const measured = await measure(WORKLOADS[0], { threads: 2, size: "small", budgetMs: 0 });
  const rows = withShares([40, 10].map((gflops) => ({ ...measured, gflops })));
  expect(measured.plannedBytes).toBeGreaterThanOrEqual(4 * (37 * 29 + 29 * 43 + 37 * 43));
  expect(formatTable(rows).split("\n")).toEqual([
    expect.stringMatching(/^workload .* GFLOP\/s {2}of best/),
    expect.stringMatching(/^matmul .* 40\.0 +100%/),
    expect.stringMatching(/^matmul .* 10\.0 +25%/),
  ]);
});
