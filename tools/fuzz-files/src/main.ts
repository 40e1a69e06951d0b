import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { mutatedFiles } from "./cases.js";
import { loadFinding, saveFinding } from "./findings.js";
import { FORMAT_NAMES } from "./formats/index.js";
import { type Finding, fuzz } from "./fuzz.js";
import { findSeeds } from "./seeds.js";

const USAGE = `Gives mutated files to every reader. Exits with 1 after a crash, a hang or runaway memory.

  --count N         how many files (100000)
  --seed N          which ones (1)
  --format NAME     only this format; repeatable: ${FORMAT_NAMES.join(", ")}
  --seeds FOLDER    more valid files to start from; repeatable
  --compile N       compile one in N of the programs that are read (8)
  --out FOLDER      where failing files are saved (hloom-fuzz-files, in the temporary folder)
  --replay FOLDER   read a saved file again, and nothing else; repeatable`;

/** One fault tends to show thousands of times. */
const SAVED_OF_A_KIND = 2;

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "100000" },
    seed: { type: "string", default: "1" },
    format: { type: "string", multiple: true, default: FORMAT_NAMES },
    seeds: { type: "string", multiple: true },
    compile: { type: "string", default: "8" },
    out: { type: "string", default: join(tmpdir(), "hloom-fuzz-files") },
    replay: { type: "string", multiple: true },
    help: { type: "boolean" },
  },
});
const formats = FORMAT_NAMES.filter((name) => values.format.includes(name));
const [count, seed, compileOneIn] = [values.count, values.seed, values.compile].map(Number);
if (values.help || formats.length < values.format.length || ![count, seed, compileOneIn].every(Number.isInteger)) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

const seen = new Map<string, number>();

function report(finding: Finding): void {
  const frames = finding.detail.match(/^ +at .*/gm)?.slice(0, 3);
  const key = frames?.join() ?? `${finding.kind} ${finding.sample.name}`;
  const earlier = seen.get(key) ?? 0;
  seen.set(key, earlier + 1);
  if (earlier >= SAVED_OF_A_KIND) return;
  const place = saveFinding(values.out, finding);
  console.log(`${finding.kind}: ${place}, from ${finding.sample.name}`);
  if (earlier === 0) console.log(`${finding.detail}\n`);
}

const cases =
  values.replay?.map(loadFinding) ?? mutatedFiles(findSeeds(values.seeds), { seed, count, formats, compileOneIn });
console.table(Object.fromEntries(await fuzz(cases, new URL("worker.js", import.meta.url), report)));
const { user, system } = process.cpuUsage();
console.log(`${seen.size} kinds of fault, in ${Math.round((user + system) / 1e6)} s of processor time.`);
process.exitCode = seen.size > 0 ? 1 : 0;
