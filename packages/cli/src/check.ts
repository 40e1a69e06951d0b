import { type Program, programOf } from "@hloom/function";
import { bakeConstants } from "@hloom/function/saved";
import { describeInstruction, type Instruction } from "@hloom/hlo";
import { formatShape } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type Command, InvalidArgumentError } from "commander";
import { compareArrays, type Difference } from "./compare.js";
import { type Comparison, type Divergence, findDivergence } from "./divergence.js";
import { counted } from "./format.js";
import type { BackendName, FrontDoor } from "./front-door.js";
import { loadInputs, loadOrGenerate } from "./inputs.js";
import { addJson, printJson } from "./json.js";
import { openModel, outputsOf } from "./model.js";
import { addExamples, addInputs, addProgram, addTimeout, addWeights, type RunFlags, stopOptions } from "./options.js";
import { withProgress } from "./progress.js";

interface CheckFlags extends RunFlags {
  /** `jax` stands for the answers in an export's sample. */
  readonly against: BackendName | "jax";
  readonly tolerance?: number;
}

function parseTolerance(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Expected a number from 0 to 1, such as 1e-3.");
}

const placeOf = ({ name, opcode, shape, metadata }: Instruction) => ({
  name,
  opcode,
  shape: formatShape(shape),
  opName: metadata?.opName,
  file: metadata?.sourceFile,
  line: metadata?.sourceLine,
});

const formatDifference = ({ count, index, values }: Difference, { backend, against }: CheckFlags): string =>
  `${counted(count, "element")}, first at [${index}]: ${values[0]} on ${backend}, ${values[1]} on ${against}`;

function formatDivergence({ instruction, difference, within }: Divergence, flags: CheckFlags): string {
  const { opcode, shape, opName } = placeOf(instruction);
  return [
    `They first part at ${describeInstruction(instruction)}`,
    `  ${shape} ${opcode}${opName ? `, from ${opName}` : ""}`,
    `  ${formatDifference(difference, flags)}`,
    ...within
      .toReversed()
      .map(
        ({ instruction, trip }) =>
          `  in ${trip === undefined ? "" : `trip ${trip} of `}${describeInstruction(instruction)}`,
      ),
  ].join("\n");
}

type GivenFlags = Omit<CheckFlags, "against"> & Partial<Pick<CheckFlags, "against">>;

/** The export's sample, if that is what to compare with. */
function sampleFor({ sample }: Program, { against, inputs, weights }: GivenFlags): Program["sample"] {
  const suits = sample && !inputs && !weights;
  if (against !== "jax" || suits) return suits && (against ?? "jax") === "jax" ? sample : undefined;
  throw invalidArgument(
    "--against jax: this needs a folder from hloom.export with sample=True, and no --inputs or --weights.",
  );
}

/** Gives whether the two sides agree. */
async function check(door: FrontDoor, place: string, given: GivenFlags): Promise<boolean> {
  const { program, constants, inputs: parameters, allShapes } = await openModel(door, place, given);
  const sample = sampleFor(program, given);
  const flags: CheckFlags = { ...given, against: sample ? "jax" : (given.against ?? "interpreter") };
  const { threads, tolerance, json } = flags;
  const sides = [flags.backend, flags.against];
  // A sample has only JAX's last answers, so the place of a difference is looked for in the interpreter.
  const backends = [flags.backend, flags.against === "jax" ? "interpreter" : flags.against] as const;
  const inputs = await loadOrGenerate(parameters, sample ? [sample.inputs.href] : flags.inputs);
  const bound = new Map(Object.entries(constants).map(([position, array]) => [Number(position), array]));
  const module = bakeConstants(program.toHlo(allShapes(inputs.map(({ shape }) => shape))), bound);
  const compile: Comparison["compile"] = async (entry, side) => {
    const part = entry === module.entry ? module : { name: module.name, entry, inputOutputAlias: [] };
    const fn = await door.compile(programOf(part), { ...stopOptions(flags), backend: backends[side], threads });
    return { run: (arrays) => fn.run(arrays, stopOptions(flags)), dispose: () => fn.dispose() };
  };
  const runOn = (side: 0 | 1) =>
    withProgress(`Running on ${backends[side]}`, async () => {
      const runner = await compile(module.entry, side);
      return runner.run(inputs).finally(runner.dispose);
    });
  const specs = outputsOf(program, module);
  const results = await runOn(0);
  const reference = sample ? await loadInputs(specs, [sample.outputs.href]) : await runOn(1);
  const outputs = specs.map(({ name }, i) => ({
    name,
    difference: compareArrays(results[i], reference[i], tolerance) ?? null,
  }));
  const agree = outputs.every(({ difference }) => !difference);
  if (!json) {
    if (agree) console.log(`${sides.join(" and ")} agree on ${counted(outputs.length, "output")}.`);
    for (const { name, difference } of outputs)
      if (difference) console.log(`${name} differs in ${formatDifference(difference, flags)}`);
  }
  const found = agree
    ? undefined
    : await withProgress("Looking for where they part", () =>
        findDivergence(module.entry, inputs, { compile, tolerance }),
      );
  if (json) {
    const within = found?.within.map(({ instruction, trip }) => ({ ...placeOf(instruction), trip }));
    const first = found ? { ...placeOf(found.instruction), difference: found.difference, within } : null;
    printJson({ backends: sides, agree, outputs, first });
  } else if (found) console.log(formatDivergence(found, { ...flags, against: backends[1] }));
  else if (!agree && sample) console.log(`The interpreter agrees with ${flags.backend} on each instruction.`);
  else if (!agree)
    console.log("They did not part again: the results change from run to run, or with donation or layouts.");
  return agree;
}

export function addCheckCommand(hloom: Command, door: FrontDoor, onDisagreement: () => void): void {
  const command = hloom
    .command("check")
    .description(
      "compare a backend with another or with JAX's answers, and name the first instruction where they part",
    );
  addTimeout(addInputs(addWeights(addProgram(command))))
    .option("-b, --backend <name>", "the backend to check: cpu, native, wasm or webgpu", "cpu")
    .option(
      "--against <name>",
      "what to take as right: a backend, or jax (default: an export's sample, or else interpreter)",
    )
    .option("--tolerance <relative>", "how far floats may differ (default: by type, 1e-4 for f32)", parseTolerance)
    .action(async (place: string, flags: GivenFlags) => {
      if (!(await check(door, place, flags))) onDisagreement();
    });
  addExamples(
    addJson(command),
    "hloom check model.mlir --inputs in.npz",
    "hloom check exported/ --signature decode",
    "hloom check model.mlir --backend webgpu --against cpu",
  );
}
