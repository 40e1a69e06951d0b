import { join } from "node:path";
import { Child } from "../child.js";
import type { ContenderMethods } from "../children/contender.js";
import type { PageMethods } from "../children/pages.js";
import type { ProbeMethods } from "../children/probe.js";
import type { Start } from "../results.js";
import { median, medianRatio, sum } from "../statistics.js";
import { figures, type Probe } from "./figures.js";

const CACHED_CASE = "train-transformer-adamw";

const call: Probe = {
  name: "call",
  async measure() {
    const value = await Child.node<ProbeMethods>("probe").once("callTime", undefined);
    return [{ what: "runSync of a tiny program", value, unit: "µs", budget: 5 }];
  },
};

const warmStart: Probe = {
  name: "warm-start",
  async measure({ threads, rounds, scratch }) {
    const start = async (origin: string, cache?: string) => {
      const entry = { runtime: "hloom", name: CACHED_CASE, threads, cache } as const;
      const measured = await Child.node<ContenderMethods>("contender").once("load", entry);
      if (measured.origin !== origin) throw new Error(`the code came from the ${measured.origin}, not the ${origin}`);
      return measured;
    };
    const cache = join(scratch, "cache");
    await start("compiler", cache);
    // The cold compile has no cache, so that writing an entry does not add to it.
    const pairs: [Start, Start][] = [];
    for (let i = 0; i < rounds; i++) pairs.push([await start("cache", cache), await start("compiler")]);
    const compare = (what: string, key: "compileMs" | "coldMs") => {
      const [warm, cold] = [0, 1].map((side) => pairs.map((pair) => pair[side][key] ?? Number.NaN));
      const detail = `${median(warm).toFixed(0)} ms against ${median(cold).toFixed(0)} ms`;
      return { what, value: medianRatio(warm, cold), unit: "×", detail };
    };
    return [
      { ...compare("compile() of an AdamW step, from the cache over cold", "compileMs"), budget: 0.5 },
      compare("the same, from import to first result", "coldMs"),
    ];
  },
};

const bundle = (page: string, what: string, budget: number): Probe => ({
  name: `bundle-${page}`,
  async measure({ scratch, results }) {
    const scripts = await Child.node<PageMethods>("pages").once("weigh", { page, outDir: join(scratch, page) });
    if (!scripts) {
      results.notes.push(`bundle-${page} is unmeasured: put Chromium on the PATH, or set HLOOM_CHROMIUM.`);
      return [];
    }
    const detail = Object.entries(scripts).map(([name, bytes]) => `${name} ${(bytes / 1000).toFixed(1)}`);
    return [{ what, value: sum(Object.values(scripts)) / 1000, unit: "KB", budget, detail: detail.join(", ") }];
  },
});

export const overheads = figures("overheads", [
  call,
  warmStart,
  bundle("compile", "gzipped scripts, from HLO text to a CPU result", 150),
  bundle("runtime", "gzipped scripts, to run a saved executable", 40),
]);
