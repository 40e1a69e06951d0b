import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { isView } from "../fusion/fusible.js";
import { loadExpr } from "../kernel/graph/expr.js";
import { AtomTable, type Index } from "../kernel/graph/index-expr.js";
import { type Elements, isIndexMap, mapIndex } from "../kernel/graph/index-maps.js";
import { Profile } from "../kernel/graph/profile.js";

/** How far apart in memory the elements of `operand` are, seen through its views, as one position runs up to `size`. */
export function strideThroughViews(
  operand: Instruction,
  size: number,
  indexAt: (position: Index) => Index[],
): number | undefined {
  const atoms = new AtomTable();
  const position = atoms.index({ kind: "variable" }, 0, size - 1);
  const elements: Elements = {
    atoms,
    at: (instruction, index) =>
      isView(instruction) && isIndexMap(instruction)
        ? mapIndex(instruction, index, elements)
        : loadExpr({ buffer: 0, dtype: dtypeOf(instruction), dimensions: dimensionsOf(instruction) }, index),
  };
  const profile = new Profile([position], [elements.at(operand, indexAt(position))]);
  return profile.addresses.length > 0 ? profile.stride(profile.addresses[0], 0) : 0;
}
