import type { Computation, Instruction } from "@hloom/hlo";
import type { MatmulTile } from "./templates/matmul.js";
import type { ReducingInstruction } from "./templates/reduction.js";
import { type Scan, scanOf } from "./templates/scan.js";

interface ProductConfig {
  readonly tile: MatmulTile;
  readonly winograd?: boolean;
}

/** Which template emits a fusion, and the instruction that decides it: its hero, in XLA's word. */
export type KernelKind =
  | { readonly kind: "loop" }
  | { readonly kind: "rows" }
  | { readonly kind: "attention"; readonly hero: Instruction<"dot"> }
  | { readonly kind: "reduce"; readonly hero: ReducingInstruction }
  | ({ readonly kind: "matmul"; readonly hero: Instruction<"dot" | "convolution"> } & ProductConfig)
  | ({ readonly kind: "scan" } & Scan)
  | { readonly kind: "update"; readonly hero: Instruction<"dynamic-update-slice"> }
  | { readonly kind: "scatter"; readonly hero: Instruction<"scatter"> }
  | { readonly kind: "select-and-scatter"; readonly hero: Instruction<"select-and-scatter"> }
  | { readonly kind: "sort"; readonly hero: Instruction<"sort" | "topk"> };

/** The `backendConfig` of a product that is to be tiled. */
export const tileConfig = ({ rows, columns }: MatmulTile, winograd?: true): string =>
  JSON.stringify({ rows, columns, winograd });

function productConfig(backendConfig: string): ProductConfig {
  const { winograd, ...tile } = JSON.parse(backendConfig);
  return { tile, winograd };
}

/** The kind of kernel that `instruction` makes of a fusion, unless it is an ordinary part of a loop. */
export function heroKind(hero: Instruction): KernelKind | undefined {
  switch (hero.opcode) {
    case "dot":
    case "convolution":
      return hero.backendConfig
        ? { kind: "matmul", hero, ...productConfig(hero.backendConfig) }
        : { kind: "reduce", hero };
    case "reduce":
      return { kind: "reduce", hero };
    case "reduce-window": {
      const scan = scanOf(hero);
      return scan ? { kind: "scan", ...scan } : { kind: "reduce", hero };
    }
    case "dynamic-update-slice":
      return { kind: "update", hero };
    case "scatter":
      return { kind: "scatter", hero };
    case "select-and-scatter":
      return { kind: "select-and-scatter", hero };
    case "sort":
    case "topk":
      return { kind: "sort", hero };
    case "fusion":
      return { kind: "rows" };
    default:
      return undefined;
  }
}

export function kernelKind({ instructions }: Computation): KernelKind {
  for (const stage of instructions) {
    const hero = stage.opcode === "fusion" && stage.calls.instructions.find((inner) => inner.opcode === "dot");
    if (hero) return { kind: "attention", hero };
  }
  for (const instruction of instructions) {
    const kind = heroKind(instruction);
    if (kind) return kind;
  }
  return { kind: "loop" };
}
