import { type Computation, ComputationBuilder, cloneInstruction, type Instruction } from "@hloom/hlo";
import { heroKind } from "../kernel/hero.js";
import { getOrCreate, lookUp } from "../maps.js";
import { updatedOperandCount } from "./fusible.js";
import type { Group } from "./fusion-planner.js";

function appendFusion(
  outer: ComputationBuilder,
  { members, outputs }: Group,
  outside: (instruction: Instruction) => Instruction,
): Instruction<"fusion"> {
  const inner = new ComputationBuilder();
  const operands: Instruction[] = [];
  const parameterFor = (operand: Instruction): Instruction =>
    inner.parameter(operands.push(outside(operand)) - 1, operand.shape);
  // The arrays that are updated in place come first, each as a parameter of its own, whoever else reads them.
  const [last] = members;
  const updated = last.operands.slice(0, updatedOperandCount(last)).map(parameterFor);
  const copies = new Map<Instruction, Instruction>();
  for (const member of members.toReversed()) {
    const args = member.operands.map(
      (operand, i) => (member === last && updated[i]) || getOrCreate(copies, operand, () => parameterFor(operand)),
    );
    copies.set(member, inner.append(cloneInstruction(member, args)));
  }
  const results = outputs.map((output) => lookUp(copies, output));
  const hero = members.find((member) => member.opcode === "fusion" || heroKind(member));
  const { metadata } = hero ?? last;
  const name = (hero ?? last).name.replace(/\.fusion$/, "");
  const calls = inner.build(`fused_${name}`, results.length === 1 ? results[0] : inner.tuple(results));
  const kind = !hero ? "kLoop" : heroKind(hero) === "matmul" ? "kOutput" : "kInput";
  const fusion: Instruction<"fusion"> = {
    opcode: "fusion",
    kind,
    calls,
    name: `${name}.fusion`,
    metadata,
    operands,
    shape: calls.root.shape,
  };
  outer.append(fusion);
  return fusion;
}

/** Replaces each group by a `fusion`, and returns those. Of the other instructions, those for which `stays` holds are kept. */
export function outlineGroups<G extends Group>(
  computation: Computation,
  groups: readonly G[],
  stays: (instruction: Instruction) => boolean,
): Map<G, Instruction<"fusion">> {
  const fusions = new Map<G, Instruction<"fusion">>();
  const builder = new ComputationBuilder();
  const groupAt = new Map(groups.map((group) => [group.position, group]));
  const replacements = new Map<Instruction, Instruction>();
  const outside = (instruction: Instruction): Instruction => replacements.get(instruction) ?? instruction;
  for (const [position, instruction] of computation.instructions.entries()) {
    const group = groupAt.get(position);
    if (group) {
      const fusion = appendFusion(builder, group, outside);
      fusions.set(group, fusion);
      for (const [i, output] of group.outputs.entries())
        replacements.set(output, group.outputs.length === 1 ? fusion : builder.getTupleElement(fusion, i));
    } else if (stays(instruction)) {
      instruction.operands = instruction.operands.map(outside);
      builder.append(instruction);
    }
  }
  computation.instructions = builder.instructions;
  computation.root = outside(computation.root);
  return fusions;
}
