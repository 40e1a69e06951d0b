import { computationsPostOrder, describeInstruction, type HloModule, type Instruction } from "@hloom/hlo";
import type { CustomCalls } from "@hloom/linalg";
import { unimplemented } from "@hloom/status";
import { hasShapeOfOperands, isIdentityCall, routineFor, topKOfCall } from "./ops/custom-call.js";

/** Whether an instruction is a collective that names or needs a second device. */
export function needsSeveralDevices(instruction: Instruction): boolean {
  const groups =
    "replicaGroups" in instruction
      ? instruction.replicaGroups
      : instruction.opcode === "collective-permute" && instruction.sourceTargetPairs;
  return groups && (groups.some((group) => group.some((id) => id !== 0)) || !hasShapeOfOperands(instruction));
}

function isUnknownCall(call: Instruction<"custom-call">, customCalls: CustomCalls): boolean {
  return !isIdentityCall(call) && topKOfCall(call) === undefined && !routineFor(call.customCallTarget, customCalls);
}

/** Throws one UNIMPLEMENTED error that lists every unknown custom call, and every collective over several devices. */
export function checkSupported(module: HloModule, customCalls: CustomCalls = {}): void {
  const problems: string[] = [];
  let hint = "";
  for (const instruction of computationsPostOrder(module.entry).flatMap(({ instructions }) => instructions)) {
    if (instruction.opcode === "custom-call" && isUnknownCall(instruction, customCalls)) {
      problems.push(`custom call "${instruction.customCallTarget}" at ${describeInstruction(instruction)}`);
      hint = "\nA custom call can be given as a JavaScript function, in the customCalls option.";
    } else if (needsSeveralDevices(instruction)) {
      problems.push(`${instruction.opcode} over more than one device at ${describeInstruction(instruction)}`);
    }
  }
  if (problems.length > 0)
    throw unimplemented(`${module.name} needs what is not implemented:\n  ${problems.join("\n  ")}${hint}`);
}
