import type { Computation, Instruction } from "@hloom/hlo";
import { attentionOf } from "../kernel/workgroups/attention.js";
import { suitsOneKernel } from "../kernel/workgroups/plan/attention.js";
import { lookUp } from "../maps.js";
import { eliminateDeadCode } from "../passes/dce.js";
import { isScalar } from "../queries.js";
import type { Target } from "../target.js";
import { isView } from "./fusible.js";
import type { Group } from "./fusion-planner.js";
import { outlineGroups } from "./outline.js";
import type { ArgumentLimit } from "./own-allocations.js";

const isFreeToRepeat = (instruction: Instruction): boolean =>
  instruction.opcode === "constant"
    ? isScalar(instruction)
    : instruction.opcode === "convert" || (isView(instruction) && instruction.opcode !== "dynamic-slice");

/** Makes one fusion of each attention whose scores and weights nothing else reads. It goes before the other fusions. */
export function fuseAttention(computation: Computation, target: Target, fits: ArgumentLimit): boolean {
  const { instructions } = computation;
  const found = instructions.flatMap((last) => attentionOf(last) ?? []).filter((each) => suitsOneKernel(each, target));
  if (found.length === 0) return false;
  const users = computation.users();
  const positions = new Map(instructions.map((instruction, i) => [instruction, i]));
  const taken = new Set<Instruction>();
  const groups: Group[] = [];
  for (const { weighting, members: core } of found) {
    const inside = new Set(core);
    const isPrivate = (member: Instruction): boolean =>
      member === weighting || lookUp(users, member).every((user) => inside.has(user));
    if (!core.every(isPrivate) || core.some((member) => taken.has(member))) continue;
    for (const { operands } of inside) for (const operand of operands) if (isFreeToRepeat(operand)) inside.add(operand);
    const members = [...inside].sort((a, b) => lookUp(positions, b) - lookUp(positions, a));
    const inputs = members.flatMap(({ operands }) => operands.filter((operand) => !inside.has(operand)));
    if (!fits([...new Set(inputs), weighting])) continue;
    for (const member of core) taken.add(member);
    groups.push({ position: lookUp(positions, weighting), members, outputs: [weighting] });
  }
  outlineGroups(computation, groups, () => true);
  eliminateDeadCode(computation);
  return groups.length > 0;
}
