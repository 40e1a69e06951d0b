import { type CompilerOptions, printKernel } from "@hloom/compiler";
import type { Program } from "@hloom/function";
import { reportOf } from "@hloom/function";
import { analyzeCost, computationsPostOrder, type HloModule, printHlo } from "@hloom/hlo";
import { type ArraySpec, fixedShape, formatSpec } from "@hloom/tree";
import type { Command } from "commander";
import { counted, formatBytes, formatFlops, formatTable, note } from "./format.js";
import type { FrontDoor } from "./front-door.js";
import { addJson, printJson } from "./json.js";
import { openModel, outputsOf } from "./model.js";
import { addExamples, addProgram, type ProgramFlags, requireShapes } from "./options.js";
import { withProgress } from "./progress.js";

interface InspectFlags extends ProgramFlags {
  readonly hlo?: boolean;
  readonly kernels?: boolean;
}

const ELIDE_CONSTANTS_ABOVE = 16;

function printSection(title: string, rows: readonly (readonly (string | number)[])[]): void {
  console.log(`${title}\n${rows.length > 0 ? formatTable(rows) : "  none"}`);
}

const specRows = (specs: readonly ArraySpec[]) => specs.map((spec, i) => [i, spec.name, formatSpec(spec)]);

/** The commonest first. */
function countOps({ entry }: HloModule): [string, number][] {
  const opcodes = computationsPostOrder(entry).flatMap(({ instructions }) => instructions.map(({ opcode }) => opcode));
  const counts = new Map<string, number>();
  for (const opcode of opcodes) counts.set(opcode, (counts.get(opcode) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b));
}

function printOps(module: HloModule): void {
  const rows = countOps(module);
  printSection(`Ops (${rows.reduce((sum, [, count]) => sum + count, 0)})`, rows);
}

const compileForCpu = (door: FrontDoor, module: HloModule, options?: CompilerOptions) =>
  withProgress("Compiling", async () => (await door.cpuClient()).compileAheadOfTime(module, options));

function printCost(module: HloModule): void {
  const { flops, transcendentals, uncountedLoops, uncountedCalls } = analyzeCost(module);
  const rows = [
    ["arithmetic", formatFlops(flops)],
    ["transcendentals", transcendentals],
  ];
  if (uncountedLoops > 0) rows.push(["counted once", `${counted(uncountedLoops, "loop")} of unknown trip count`]);
  if (uncountedCalls > 0) rows.push(["not counted", counted(uncountedCalls, "custom call")]);
  printSection("Work in one run", rows);
}

async function printPlan(door: FrontDoor, module: HloModule): Promise<void> {
  const { kernels, copies, hostCalls, memory } = reportOf(await compileForCpu(door, module));
  printSection("Compiled for the CPU", [
    ["kernels", kernels.length],
    ["copies", copies],
    ["host calls", [hostCalls.length, ...new Set(hostCalls.map(({ target }) => target))].join("  ")],
  ]);
  printSection(
    "Planned memory",
    Object.entries(memory).map(([role, bytes]) => [role, formatBytes(bytes)]),
  );
}

async function printCode(door: FrontDoor, module: HloModule, flags: InspectFlags): Promise<void> {
  let hlo = "";
  const kernels: string[] = [];
  // Each pass overwrites the text of the one before, since the compiler does not say which is the last.
  const onPass: CompilerOptions["onPass"] = (_, optimized) => {
    if (flags.hlo) hlo = printHlo(optimized, { elideConstantsAbove: ELIDE_CONSTANTS_ABOVE });
  };
  await compileForCpu(door, module, { onPass, onKernel: (kernel) => kernels.push(printKernel(kernel)) });
  if (flags.json) return printJson({ hlo: flags.hlo && hlo, kernels: flags.kernels && kernels });
  if (flags.hlo) console.log(hlo);
  if (flags.kernels) console.log(kernels.join("\n\n"));
}

function printSaved(program: Program): void {
  if (!program.saved) return;
  const { producer, platform, kernelAbiVersion, requirements } = program.saved;
  const needs = Object.entries(requirements).filter(([, least]) => least > 0);
  printSection("Saved executable", [
    ["written by", producer],
    ["backend", platform],
    ["kernel ABI", kernelAbiVersion],
    ...needs.map(([name, least]) => ["needs", least > 1 ? `${name} ${least}` : name]),
  ]);
}

async function overview(door: FrontDoor, program: Program, inputs: readonly ArraySpec[]): Promise<object> {
  const { producer, platform, kernelAbiVersion, requirements } = program.saved ?? {};
  const saved = platform && { producer, backend: platform, kernelAbiVersion, requirements };
  if (!inputs.every(fixedShape)) return { saved, inputs };
  const module = program.toHlo(inputs.map(fixedShape));
  return {
    saved,
    inputs,
    outputs: outputsOf(program, module),
    ops: Object.fromEntries(countOps(module)),
    cost: analyzeCost(module),
    cpu: reportOf(await compileForCpu(door, module)),
  };
}

async function inspect(door: FrontDoor, place: string, flags: InspectFlags): Promise<void> {
  const { program, inputs } = await openModel(door, place, flags);
  if (flags.hlo || flags.kernels) return printCode(door, program.toHlo(requireShapes(inputs)), flags);
  if (flags.json) return printJson(await overview(door, program, inputs));

  printSaved(program);
  printSection("Inputs", specRows(inputs));
  if (!inputs.every(fixedShape)) return note("the program has open dimensions. Pass --input-shapes to see the rest.");
  const module = program.toHlo(inputs.map(fixedShape));
  printSection("Outputs", specRows(outputsOf(program, module)));
  printOps(module);
  printCost(module);
  await printPlan(door, module);
}

export function addInspectCommand(hloom: Command, door: FrontDoor): void {
  const command = addProgram(
    hloom.command("inspect").description("show a program's signature, ops, FLOPs and planned memory"),
  )
    .option("--hlo", "print the HLO after optimisation instead")
    .option("--kernels", "print the generated kernels instead")
    .action((place, flags) => inspect(door, place, flags));
  addExamples(
    addJson(command),
    "hloom inspect model.mlir",
    "hloom inspect model.jaxexport --input-shapes x=4,28,28 --hlo",
  );
}
