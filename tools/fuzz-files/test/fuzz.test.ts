import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HloomError, internalError, invalidArgument, withContext } from "@hloom/status";
import { expect, onTestFinished, test } from "vitest";
import { type Case, mutatedFiles } from "../src/cases.js";
import { loadFinding, saveFinding } from "../src/findings.js";
import { FORMAT_NAMES } from "../src/formats/index.js";
import { type Finding, fuzz } from "../src/fuzz.js";
import { outcomeOf } from "../src/outcome.js";
import { findSeeds } from "../src/seeds.js";

const WORKER = new URL("../dist/worker.js", import.meta.url);
const STAND_IN = new URL("stand-in-worker.mjs", import.meta.url);

const caseNamed = (name: string): Case => ({
  format: "npy",
  sample: { name, bytes: Uint8Array.of(7) },
  isThorough: true,
});

test("every reader reads or refuses each of 250 mutated files", async () => {
  const options = { seed: 1, count: 250 * FORMAT_NAMES.length, formats: FORMAT_NAMES, compileOneIn: 8 };
  const findings: string[] = [];
  const tally = await fuzz(mutatedFiles(findSeeds(), options), WORKER, ({ format, sample, detail }) => {
    findings.push(`${format}, from ${sample.name}: ${detail}`);
  });
  expect(findings).toEqual([]);
  // Mutations that break everything, or nothing, would test little.
  expect([...tally].filter(([, { read, refused }]) => read > 0 && refused > 0).map(([name]) => name)).toEqual(
    FORMAT_NAMES,
  );
}, 180_000);

test("a seed always gives the same files, and another gives others", async () => {
  const filesOf = async (seed: number) => {
    const files: string[] = [];
    for await (const { sample } of mutatedFiles(findSeeds(), { seed, count: 20, formats: ["npy"], compileOneIn: 1 })) {
      files.push(Buffer.from(sample.bytes).toString("hex"));
    }
    return files;
  };
  expect(await filesOf(1)).toEqual(await filesOf(1));
  expect(await filesOf(1)).not.toEqual(await filesOf(2));
});

test.each([
  ["spin", "hang", { seconds: 0.3, megabytes: 1000 }],
  ["grow", "memory", { seconds: 20, megabytes: 32 }],
  ["throw", "crash", { seconds: 20, megabytes: 1000 }],
])("a reader that does %s is a finding of kind %s, and the run goes on", async (name, kind, budget) => {
  const findings: Finding[] = [];
  const tally = await fuzz(["a", name, "b"].map(caseNamed), STAND_IN, (finding) => findings.push(finding), budget);
  expect(findings).toMatchObject([{ kind, sample: { name } }]);
  expect(tally.get("npy")).toMatchObject({ read: 2, [kind]: 1 });
});

test.each([
  ["refused", invalidArgument("expected 2, got 3")],
  ["refused", withContext("The header", new SyntaxError("Unexpected token"), "DATA_LOSS")],
  ["crash", new TypeError("x is undefined")],
  ["crash", internalError("a broken invariant")],
  ["crash", withContext("outer", withContext("inner", new TypeError("x"), "INVALID_ARGUMENT"))],
  ["crash", new HloomError("DATA_LOSS", "Line 3: Maximum call stack size exceeded")],
])("it counts as %s: %s", (kind, error) => {
  expect(outcomeOf(error).kind).toBe(kind);
});

test("a saved finding can be read again", () => {
  const out = mkdtempSync(join(tmpdir(), "hloom-"));
  onTestFinished(() => rmSync(out, { recursive: true }));
  expect(loadFinding(saveFinding(out, { ...caseNamed("a"), kind: "hang", detail: "" }))).toEqual(caseNamed("a"));
});
