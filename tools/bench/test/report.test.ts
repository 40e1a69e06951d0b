import { expect, test } from "vitest";
import { axisFor, drawChart } from "../src/report/chart.js";
import { tablesOf, toText } from "../src/report/tables.js";
import { markdownOf } from "../src/report/write.js";
import type { Contest, Results } from "../src/results.js";
import { shareOfPeak, standingOf } from "../src/standings.js";

const contest = (name: string, ratios: Record<string, number>): Contest => ({
  name,
  about: `about ${name}`,
  ms: 10,
  rivals: Object.fromEntries(Object.entries(ratios).map(([rival, ratio]) => [rival, { ms: 10 * ratio, ratio }])),
  peak: { bound: "flops", rate: 20e9, share: 0.5 },
  start: { hloom: { coldMs: 100, peakBytes: 2 ** 26, compileMs: 40 }, ort: { coldMs: 300, peakBytes: 2 ** 27 } },
});

const run = (node: string, threads: number, sections: Partial<Results>): Results => ({
  ...{ cpu: "a CPU", node, threads, versions: {}, workloads: [], notes: [], failures: [] },
  ...sections,
});

const WIN = contest("win", { ort: 9, tfjs: 8, xla: 0.25 });
const LOSS = contest("loss", { ort: 0.5, xla: 1 });
const RUN = run("v20.1.0", 1, { race: [LOSS, WIN] });

test("a ratio is taken within each round, so a round that is slow for both does not move it", () => {
  expect(standingOf([20, 60, 26], [10, 30, 20])).toEqual({ ms: 26, ratio: 2 });
});

test("the share of peak is that of the nearer limit", () => {
  const peaks = [{ flops: 40e9, bytes: 10e9 }];
  expect(shareOfPeak({ flops: 200e6, bytes: 10e6 }, [10], peaks)).toEqual({ bound: "flops", rate: 20e9, share: 0.5 });
  expect(shareOfPeak({ flops: 40e6, bytes: 80e6 }, [10], peaks)).toEqual({ bound: "bytes", rate: 8e9, share: 0.8 });
});

test("the race names the fastest peer, which is never native XLA, and ends with geometric means", () => {
  const [race, starts] = tablesOf(RUN, "race").map(({ rows }) => rows);
  expect(race[2]).toEqual(["win", "10.0", "TF.js", "80.0", "8.00×", "20.0 GFLOP/s", "50%", "2.50", "0.25×"]);
  expect(race[3]).toEqual(["geometric mean", "", "", "", "2.00×", "", "", "", "0.50×"]);
  expect(starts[1]).toEqual(["loss", "40.0", "100", "300", "3.00×", "64", "128", "2.00×"]);
});

test("without JAX its columns are left out", () => {
  const [{ rows }] = tablesOf(run("v20.1.0", 1, { shapes: [contest("odd", {})] }), "shapes");
  expect(rows[0]).toEqual(["workload", "ms", "rate", "of peak", "compile ms"]);
});

test("a figure over its budget is marked", () => {
  const overheads = [40, 40.1].map((value) => ({ name: "size", what: "bytes", value, unit: "KB", budget: 40 }));
  const lines = toText(tablesOf(run("v20.1.0", 1, { overheads }), "overheads")[0]).split("\n");
  expect(lines.slice(-2)).toEqual([expect.stringMatching(/40\.0 KB +40 KB +met$/), expect.stringMatching(/MISSED$/)]);
});

test("the Markdown has a column for each run, and a gap where a run lacks a workload", () => {
  const lines = markdownOf([RUN, run("v24.2.0", 2, { race: [WIN] })]).split("\n");
  expect(lines.slice(2, 7)).toEqual([
    "| workload       | what it is | Node 20, 1 thread | Node 24, 2 threads |",
    "| -------------- | ---------- | ----------------- | ------------------ |",
    "| loss           | about loss | 0.50× ORT         | -                  |",
    "| win            | about win  | 8.00× TF.js       | 8.00× TF.js        |",
    "| geometric mean |            | 2.00×             | 8.00×              |",
  ]);
});

test("the axis is logarithmic, and spans the ratios and 1", () => {
  const { ticks, x } = axisFor([2, 9]);
  expect([ticks[0], ticks.at(-1)]).toEqual([1, 10]);
  expect(Math.abs(x(9) - x(3) - (x(3) - x(1)))).toBeLessThanOrEqual(1);
});

test("bars start at 1×, the longest first, and a loss points left", () => {
  const { x } = axisFor([0.5, 8]);
  const bars = [...drawChart([RUN]).matchAll(/<rect x="(\d+)" y="\d+" width="(\d+)"/g)].slice(1);
  expect(bars.map(([, left, width]) => [Number(left), Number(left) + Number(width)])).toEqual([
    [x(1), x(8)],
    [x(0.5), x(1)],
    [x(1), x(2)],
  ]);
});

test("a name stays text in the chart, and a chart needs a race", () => {
  expect(drawChart([run("v20.1.0", 1, { race: [contest("<b>", { ort: 2 })] })])).not.toContain("<b>");
  expect(() => drawChart([run("v20.1.0", 1, {})])).toThrow(/expected 1 to 8 runs with a race against peers, got 0/);
});
