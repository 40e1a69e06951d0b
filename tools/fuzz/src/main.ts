import { parseArgs } from "node:util";
import { invalidArgument } from "@hloom/status";
import { formatFailure, fuzz, type Totals } from "./fuzz.js";
import { THEME_NAMES } from "./generator/themes.js";
import {
  cpuTarget,
  evaluatedCpuTarget,
  evaluatedGpuTarget,
  evaluatedNativeTarget,
  nativeTarget,
  type Target,
  webgpuTarget,
} from "./targets.js";

const USAGE = `Compares random programs with the interpreter.

  --backend <name>    cpu (default), which is Wasm, native or webgpu
  --lanes <n>         the words in a vector of the cpu: 4 (default), 8 or 16. For native, 8 is AVX2 and 16 AVX-512
  --evaluate          run the kernels on the evaluator of the loop IR, which checks every type and access
  --seed <n>          the first seed (default 1)
  --count <n>         how many programs (default 1000)
  --theme <name>      one of: ${THEME_NAMES.join(", ")}
  --all-passes        interpret the module after each pass for large programs too
  --max-failures <n>  stop after this many (default 10)
  --verbose           print the totals after every program, which shows the seed of one that hangs`;

const PROGRESS_EVERY = 250;

function wholeNumber(flag: string, text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw invalidArgument(`--${flag}: expected a whole number, got "${text}"`);
  return Number(text);
}

function oneOf<const T extends string>(flag: string, text: string, names: readonly T[]): T {
  const name = names.find((candidate) => candidate === text);
  if (!name) throw invalidArgument(`--${flag}: expected one of ${names.join(", ")}, got "${text}"`);
  return name;
}

async function targetOf(
  backend: "cpu" | "native" | "webgpu",
  lanes: string | undefined,
  evaluate: boolean,
): Promise<Target> {
  if (backend === "cpu")
    return (evaluate ? evaluatedCpuTarget : cpuTarget)(Number(oneOf("lanes", lanes ?? "4", ["4", "8", "16"])));
  if (backend === "native") {
    const count = lanes === undefined ? undefined : Number(oneOf("lanes", lanes, ["8", "16"]));
    return (evaluate ? evaluatedNativeTarget : nativeTarget)(count);
  }
  if (lanes) throw invalidArgument("--lanes is for the cpu: a thread on webgpu has no vectors");
  return evaluate ? evaluatedGpuTarget() : webgpuTarget();
}

async function main(): Promise<number> {
  const { values } = parseArgs({
    options: {
      backend: { type: "string", default: "cpu" },
      lanes: { type: "string" },
      evaluate: { type: "boolean", default: false },
      seed: { type: "string", default: "1" },
      count: { type: "string", default: "1000" },
      theme: { type: "string" },
      "all-passes": { type: "boolean" },
      "max-failures": { type: "string", default: "10" },
      verbose: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const backend = oneOf("backend", values.backend, ["cpu", "native", "webgpu"]);
  const options = {
    seed: wholeNumber("seed", values.seed),
    count: wholeNumber("count", values.count),
    theme: values.theme === undefined ? undefined : oneOf("theme", values.theme, THEME_NAMES),
    allPasses: values["all-passes"],
    maxFailures: wholeNumber("max-failures", values["max-failures"]),
  };
  const { lanes, evaluate } = values;
  const target = await targetOf(backend, lanes, evaluate);
  const name = [backend, lanes && `${lanes} lanes`, evaluate && "evaluated"].filter(Boolean).join(", ");

  const summary = ({ programs, instructions, kernels, passes, failures }: Totals): string => {
    const { user, system } = process.cpuUsage();
    return [
      `${name}, Node ${process.versions.node}: ${programs} programs from seed ${options.seed}`,
      `${instructions} instructions, ${kernels} kernels, ${passes} passes interpreted`,
      `${failures.length} failed`,
      `${process.uptime().toFixed(0)} s (${((user + system) / 1e6).toFixed(0)} s of CPU)`,
    ].join("; ");
  };
  const totals = await fuzz(target, {
    ...options,
    onFailure: (failure) => console.log(formatFailure(failure)),
    onProgress: (sofar) => {
      if ((values.verbose || sofar.programs % PROGRESS_EVERY === 0) && sofar.programs < options.count)
        console.error(summary(sofar));
    },
  });
  target.dispose();
  console.log(summary(totals));
  return totals.failures.length > 0 ? 1 : 0;
}

process.exitCode = await main().catch((error: Error) => {
  console.error(error.message);
  return 2;
});
