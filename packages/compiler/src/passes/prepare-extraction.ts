import { type Computation, ComputationBuilder, type Instruction, rewrite } from "@hloom/hlo";
import { byteSize } from "@hloom/shape";
import { eliminateDeadCode } from "./dce.js";
import { copyCone, hoistingFrontier } from "./hoisting.js";

/** The results of one prepare program. Its raw weights are on the device only while it runs. */
const PIECE_BYTES = 16 * 1024 * 1024;

/**
 * Moves what depends on constants alone out of `entry`, into computations that run once. Their results, in order,
 * become further parameters of `entry`.
 */
export function extractPrepare(entry: Computation): Computation[] {
  const frontier = hoistingFrontier(entry, () => false);
  const pieces: Instruction[][] = [];
  let bytes = PIECE_BYTES;
  for (const instruction of frontier) {
    bytes += byteSize(instruction.shape);
    if (bytes > PIECE_BYTES) {
      pieces.push([]);
      bytes = byteSize(instruction.shape);
    }
    pieces[pieces.length - 1].push(instruction);
  }
  const prepare = pieces.map((piece, i) => {
    const builder = new ComputationBuilder();
    return builder.build(`prepare.${i}`, builder.tuple(copyCone(builder, entry.instructions, piece)));
  });

  const first = entry.parameters().length;
  const numbers = new Map(frontier.map((instruction, i) => [instruction, first + i]));
  rewrite(entry, (instruction, builder) => {
    const number = numbers.get(instruction);
    return number === undefined
      ? undefined
      : Object.assign(builder.parameter(number, instruction.shape), { name: `prepared.${number - first}` });
  });
  eliminateDeadCode(entry);
  return prepare;
}
