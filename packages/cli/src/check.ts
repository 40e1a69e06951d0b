import { programOf } from "@hloom/function";
import { bakeConstants } from "@hloom/function/saved";
import { describeInstruction, type Instruction } from "@hloom/hlo";
import { formatShape } from "@hloom/shape";
import { type Command, InvalidArgumentError } from "commander";
import { compareArrays, type Difference } from "./compare.js";
import { type Comparison, type Divergence, findDivergence } from "./divergence.js";
import { counted } from "./format.js";
import type { BackendName, FrontDoor } from "./front-door.js";
import { loadOrGenerate } from "./inputs.js";
import { addJson, printJson } from "./json.js";
import { openModel, outputsOf } from "./model.js";
import { addExamples, addInputs, addProgram, addTimeout, addWeights, type RunFlags, stopOptions } from "./options.js";
import { withProgress } from "./progress.js";

interface CheckFlags extends RunFlags {
  readonly against: BackendName;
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

/** Gives whether the backends agree. */
async function check(door: FrontDoor, place: string, flags: CheckFlags): Promise<boolean> {
  const { threads, tolerance, json } = flags;
  const backends = [flags.backend, flags.against];
  const { program, constants, inputs: parameters, allShapes } = await openModel(door, place, flags);
  const inputs = await loadOrGenerate(parameters, flags.inputs);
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
  const [results, reference] = [await runOn(0), await runOn(1)];
  const outputs = outputsOf(program, module).map(({ name }, i) => ({
    name,
    difference: compareArrays(results[i], reference[i], tolerance) ?? null,
  }));
  const agree = outputs.every(({ difference }) => !difference);
  if (!json) {
    if (agree) console.log(`${backends.join(" and ")} agree on ${counted(outputs.length, "output")}.`);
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
    printJson({ backends, agree, outputs, first });
  } else if (found) console.log(formatDivergence(found, flags));
  else if (!agree)
    console.log("They did not part again: the results change from run to run, or with donation or layouts.");
  return agree;
}

export function addCheckCommand(hloom: Command, door: FrontDoor, onDisagreement: () => void): void {
  const command = hloom
    .command("check")
    .description("run on two backends, and name the first instruction where they part");
  addTimeout(addInputs(addWeights(addProgram(command))))
    .option("-b, --backend <name>", "the backend to check: cpu, native, wasm or webgpu", "cpu")
    .option("--against <name>", "the backend to take as right", "interpreter")
    .option("--tolerance <relative>", "how far floats may differ (default: by type, 1e-4 for f32)", parseTolerance)
    .action(async (place: string, flags: CheckFlags) => {
      if (!(await check(door, place, flags))) onDisagreement();
    });
  addExamples(
    addJson(command),
    "hloom check model.mlir --inputs in.npz",
    "hloom check model.mlir --backend webgpu --against cpu",
  );
}
