import type { Computation, Instruction, Opcode } from "@hloom/hlo";
import { internalError } from "@hloom/status";
import { planOf } from "./plan.js";
import { scanOf } from "./templates/scan.js";

/** What a kernel does, by its hero: XLA's word for the one instruction of a fusion that decides its loops. */
export type HeroKind = "reduce" | "matmul" | "scan" | "update" | "scatter" | "select-and-scatter" | "sort" | "routine";

/** The kind of kernel that `instruction` makes of a fusion, unless it is an ordinary part of a loop. */
export function heroKind(instruction: Instruction): HeroKind | undefined {
  switch (instruction.opcode) {
    case "dot":
    case "convolution":
      return planOf(instruction) ? "matmul" : "reduce";
    case "reduce-window":
      return scanOf(instruction) ? "scan" : "reduce";
    case "dynamic-update-slice":
      return "update";
    case "custom-call":
      return planOf(instruction) && "routine";
    case "topk":
      return "sort";
    case "reduce":
    case "scatter":
    case "select-and-scatter":
    case "sort":
      return instruction.opcode;
    default:
      return undefined;
  }
}

export const kindOfFused = ({ instructions }: Computation): HeroKind | "loop" =>
  instructions.map(heroKind).find((kind) => kind !== undefined) ?? "loop";

export const findHero = <K extends Opcode>(
  { instructions }: Computation,
  ...opcodes: K[]
): Instruction<K> | undefined =>
  instructions.find((inner): inner is Instruction<K> & Instruction =>
    opcodes.some((opcode) => opcode === inner.opcode),
  );

/** The hero of a fused computation whose plan or kind says that it is one of `opcodes`. */
export function heroOf<K extends Opcode>(fused: Computation, ...opcodes: K[]): Instruction<K> {
  const hero = findHero(fused, ...opcodes);
  if (!hero) throw internalError(`The plan for ${fused.name} needs a ${opcodes.join(" or ")}, and it has none`);
  return hero;
}
