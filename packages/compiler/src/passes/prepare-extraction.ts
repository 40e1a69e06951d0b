import { Computation, ComputationBuilder, type Instruction, rewrite } from "@hloom/hlo";
import { MAX_READ_ELEMENTS, type Program, sourceOf } from "@hloom/runtime";
import { byteSize, bytesOf, elementCount, type HostArray } from "@hloom/shape";
import { getOrCreate } from "../maps.js";
import { constantArray, Fingerprints, isControlFlow } from "../queries.js";
import { eliminateDeadCode } from "./dce.js";
import { copyCone, hoistingFrontier } from "./hoisting.js";

/** The results of one prepare program. Its raw weights are on the device only while it runs. */
const PIECE_BYTES = 16 * 1024 * 1024;
/** Packing a weight takes far fewer instructions. */
const MAX_PACKING_SIZE = 256;

/** Work that is done once, at load. */
export interface Preparation {
  /** Those with one recipe all have the first one's, with its weights. */
  readonly computation: Computation;
  /** For the packing of deferred weights, which executables share: those weights, and all else that decides the result. */
  readonly packing?: { readonly weights: readonly HostArray[]; readonly recipe: string };
}

/** What `value` depends on, in an order that only its own graph decides, if that is no more than a packing of deferred weights. */
function packingCone(value: Instruction): Instruction[] | undefined {
  const [seen, cone] = [new Set<Instruction>(), [] as Instruction[]];
  const visit = (op: Instruction): boolean => {
    if (seen.has(op)) return true;
    const literal = constantArray(op);
    // A recipe spells out the constants that are not deferred. What is costly would be repeated for each of its users.
    const isLarge = literal && !sourceOf(literal.data) && elementCount(literal.shape) > MAX_READ_ELEMENTS;
    const isCostly = isControlFlow(op) || op.opcode === "dot" || op.opcode === "convolution" || op.opcode === "sort";
    if (isLarge || isCostly || seen.add(op).size > MAX_PACKING_SIZE || !op.operands.every(visit)) return false;
    cone.push(op);
    return true;
  };
  return visit(value) && cone.some((op) => sourceOf(constantArray(op)?.data)) ? cone : undefined;
}

function outlined(number: number, instructions: readonly Instruction[], values: readonly Instruction[]): Computation {
  const builder = new ComputationBuilder();
  return builder.build(`prepare.${number}`, builder.tuple(copyCone(builder, instructions, values)));
}

/**
 * Moves what depends on constants alone out of `entry`, into computations that run once. Their results, in order,
 * become further parameters of `entry`.
 */
export function extractPrepare(entry: Computation): Preparation[] {
  const packings: Preparation[] = [];
  const packed: Instruction[] = [];
  const pieces: Instruction[][] = [];
  const fingerprints = new Fingerprints();
  const models = new Map<string, Computation>();
  let bytes = PIECE_BYTES;
  // The largest go first, so that the room for their raw form is used again by those after them.
  for (const value of hoistingFrontier(entry, () => false).sort((a, b) => byteSize(b.shape) - byteSize(a.shape))) {
    const cone = packingCone(value);
    if (cone) {
      const weights = cone.flatMap((op) => constantArray(op) ?? []).filter(({ data }) => sourceOf(data));
      const same = weights.map((one) => weights.findIndex(({ data }) => data === one.data));
      const recipe = `${same} ${fingerprints.ofComputation(new Computation("", cone, value))}`;
      const computation = getOrCreate(models, recipe, () => outlined(packings.length, cone, [value]));
      packings.push({ computation, packing: { weights, recipe } });
      packed.push(value);
      continue;
    }
    bytes += byteSize(value.shape);
    if (bytes > PIECE_BYTES) {
      pieces.push([]);
      bytes = byteSize(value.shape);
    }
    pieces[pieces.length - 1].push(value);
  }
  const others = pieces.map((piece, i) => ({ computation: outlined(packings.length + i, entry.instructions, piece) }));

  const first = entry.parameters().length;
  const numbers = new Map([...packed, ...pieces.flat()].map((instruction, i) => [instruction, first + i]));
  rewrite(entry, (instruction, builder) => {
    const number = numbers.get(instruction);
    return number === undefined
      ? undefined
      : Object.assign(builder.parameter(number, instruction.shape), { name: `prepared.${number - first}` });
  });
  eliminateDeadCode(entry);
  return [...packings, ...others];
}

/** Lowers each preparation. Those with one recipe, as a model's layers have, are lowered once. */
export async function lowerPreparations(
  preparations: readonly Preparation[],
  lower: (computation: Computation) => Promise<Program>,
): Promise<Program[]> {
  const models = new Map<string, { weights: readonly HostArray[]; recipe: string; program: Promise<Program> }>();
  const programs: Program[] = [];
  for (const { computation, packing } of preparations) {
    if (!packing) {
      programs.push(await lower(computation));
      continue;
    }
    const model = getOrCreate(models, packing.recipe, () => ({ ...packing, program: lower(computation) }));
    const program = await model.program;
    const allocations = program.allocations.map((allocation) => {
      const buffer = allocation.kind === "constant" && allocation.bytes.buffer;
      const own = packing.weights[model.weights.findIndex(({ data }) => data.buffer === buffer)];
      return own ? { ...allocation, bytes: bytesOf(own) } : allocation;
    });
    programs.push({ ...program, allocations, recipe: model.recipe });
  }
  return programs;
}
