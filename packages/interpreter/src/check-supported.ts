import {
  computationsPostOrder,
  describeInstruction,
  type HloModule,
  type Instruction,
  ONE_DEVICE_ADVICE,
} from "@hloom/hlo";
import type { CustomCalls } from "@hloom/linalg";
import { unimplemented } from "@hloom/status";
import { hasRoutine, hasShapeOfOperands, isIdentityCall, topKOfCall } from "./ops/custom-call.js";

/** The libraries of CUDA and ROCm, and Pallas's kernels. */
const OF_AN_ACCELERATOR = /^(?:__)?(?:cu(?:da|dnn|blas|solver|sparse|_)|hip|gpu\$)|triton|mosaic|^tpu_custom_call$/;
const GIVE_A_ROUTINE = "A custom call can be given as a JavaScript function, in the customCalls option.";
const LOWER_FOR_THE_CPU =
  'It was lowered for a GPU or a TPU. Export it with hloom.export, or jax.export.export(f, platforms=["cpu"]), ' +
  "and give a Pallas kernel interpret=True.";

/** Whether an instruction is a collective that names or needs a second device. */
export function needsSeveralDevices(instruction: Instruction): boolean {
  const groups =
    "replicaGroups" in instruction
      ? instruction.replicaGroups
      : instruction.opcode === "collective-permute" && instruction.sourceTargetPairs;
  return groups && (groups.some((group) => group.some((id) => id !== 0)) || !hasShapeOfOperands(instruction));
}

function isUnknownCall(call: Instruction<"custom-call">, customCalls: CustomCalls): boolean {
  return !isIdentityCall(call) && topKOfCall(call) === undefined && !hasRoutine(call.customCallTarget, customCalls);
}

/** Throws one UNIMPLEMENTED error that lists every unknown custom call, and every collective over several devices. */
export function checkSupported(module: HloModule, customCalls: CustomCalls = {}): void {
  const problems: string[] = [];
  const hints = new Set<string>();
  for (const instruction of computationsPostOrder(module.entry).flatMap(({ instructions }) => instructions)) {
    if (instruction.opcode === "custom-call" && isUnknownCall(instruction, customCalls)) {
      problems.push(`custom call "${instruction.customCallTarget}" at ${describeInstruction(instruction)}`);
      hints.add(OF_AN_ACCELERATOR.test(instruction.customCallTarget) ? LOWER_FOR_THE_CPU : GIVE_A_ROUTINE);
    } else if (needsSeveralDevices(instruction)) {
      problems.push(`${instruction.opcode} over more than one device at ${describeInstruction(instruction)}`);
      hints.add(ONE_DEVICE_ADVICE);
    }
  }
  if (problems.length > 0)
    throw unimplemented(
      `${module.name} needs what is not implemented:\n  ${problems.join("\n  ")}\n${[...hints].join("\n")}`,
    );
}
