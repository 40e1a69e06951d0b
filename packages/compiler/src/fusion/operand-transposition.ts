import {
  type Computation,
  ComputationBuilder,
  cloneComputation,
  dimensionsOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { flatIndex } from "../kernel/graph/expr.js";
import { kindOfFused } from "../kernel/hero.js";
import type { KernelBuffer } from "../kernel/loop/ir.js";
import { loopBodyOf } from "../kernel/templates/loop-body.js";
import { stageOf } from "../kernel/templates/stage.js";
import { studyLoops } from "../kernel/threads/plan/loops.js";
import { getOrCreate } from "../maps.js";
import { inversePermutation } from "../passes/layout-normalization.js";
import { Fingerprints } from "../queries.js";
import type { Target } from "../target.js";

type Fusion = Instruction<"fusion">;

/** With fewer reads of each element, the copy costs about as much as it saves. */
const MIN_READS = 16;
/** In the units of `Profile.cost`: of copying an element across rows, and of starting a kernel. */
const COPY_COST = 4;
const LAUNCH_COST = 200;

/** An operand, and the order of dimensions in which to read it. */
interface Transposition {
  readonly operand: number;
  readonly order: readonly number[];
}

function transposingFusion(operand: Instruction, order: readonly number[]): Fusion {
  const builder = new ComputationBuilder();
  const calls = builder.build("fused_transpose", builder.transpose(builder.parameter(0, operand.shape), order));
  const [name, { shape }] = [`${operand.name}.transposed`, calls.root];
  return { opcode: "fusion", kind: "kLoop", calls, name, metadata: operand.metadata, operands: [operand], shape };
}

/** `fusion` with `copy`, which is the transposed operand, in that operand's place. */
function readingCopy(fusion: Fusion, { operand, order }: Transposition, copy: Instruction): Fusion {
  const calls = cloneComputation(fusion.calls);
  rewrite(calls, (inner, builder) =>
    inner.opcode === "parameter" && inner.number === operand
      ? builder.transpose(builder.parameter(operand, copy.shape), inversePermutation(order))
      : undefined,
  );
  return { ...fusion, calls, operands: fusion.operands.with(operand, copy) };
}

/** The cost of the kernel's best loops, and the operands that their vectors would have to gather. */
function study(fusion: Fusion, target: Target): { cost: number; gathered: ReadonlySet<KernelBuffer> } {
  const stage = stageOf(fusion, target);
  const body = loopBodyOf(stage);
  const { profile, across, along } = studyLoops(stage, body, target);
  const axis = along.axis ?? across.axis;
  const gathered = profile.loads.filter(
    ({ array, index }) => !axis || Math.abs(profile.stride(flatIndex(array, index), axis.probe) ?? 0) > 1,
  );
  return { cost: along.cost * elementCount(body.sizes), gathered: new Set(gathered.map(({ array }) => array.buffer)) };
}

/** Each dimension of each operand innermost. */
function transpositionsOf(fusion: Fusion): Transposition[] {
  const kind = kindOfFused(fusion.calls);
  if (kind !== "loop" && kind !== "reduce") return [];
  return fusion.operands.flatMap((value, operand) => {
    const sizes = dimensionsOf(value);
    const outer = [...sizes.keys()].filter((i) => sizes[i] > 1).slice(0, -1);
    return outer.map((i) => ({ operand, order: [...[...sizes.keys()].toSpliced(i, 1), i] }));
  });
}

/** Those of operands that are read many times over. */
function worthTrying(fusion: Fusion, all: readonly Transposition[], target: Target): Transposition[] {
  const { sizes, reduction } = loopBodyOf(stageOf(fusion, target));
  const reads = elementCount(sizes) * elementCount(reduction?.sizes ?? []);
  return all.filter(({ operand }) => reads >= MIN_READS * elementCount(dimensionsOf(fusion.operands[operand])));
}

function bestTransposition(fusion: Fusion, all: readonly Transposition[], target: Target): Transposition | undefined {
  const candidates = worthTrying(fusion, all, target);
  if (candidates.length === 0) return undefined;
  let { cost: least, gathered } = study(fusion, target);
  let best: Transposition | undefined;
  for (const candidate of candidates.filter(({ operand }) => gathered.has(operand))) {
    const copy = transposingFusion(fusion.operands[candidate.operand], candidate.order);
    const copying = LAUNCH_COST + COPY_COST * elementCount(dimensionsOf(copy));
    const cost = copying + study(readingCopy(fusion, candidate, copy), target).cost;
    if (cost < least) [best, least] = [candidate, cost];
  }
  return best;
}

/**
 * An operand that a kernel's vectors would gather again and again, such as a list of points in the distances of all
 * pairs, is read from a transposed copy, if the planner finds that cheaper.
 */
export function transposeGatheredOperands(computation: Computation, target: Target): boolean {
  const fingerprints = new Fingerprints();
  const choices = new Map<string, Transposition | null>();
  const choose = (fusion: Fusion): Transposition | null => {
    const all = transpositionsOf(fusion);
    if (all.length === 0) return null;
    return getOrCreate(
      choices,
      fingerprints.ofComputation(fusion.calls),
      () => bestTransposition(fusion, all, target) ?? null,
    );
  };
  const copies = new Map<Instruction, Map<string, Instruction>>();
  return rewrite(computation, (original, builder) => {
    if (original.opcode !== "fusion") return undefined;
    let fusion = original;
    for (let choice = choose(fusion); choice; choice = choose(fusion)) {
      const { order } = choice;
      const source = fusion.operands[choice.operand];
      const copy = getOrCreate(
        getOrCreate(copies, source, () => new Map()),
        `${order}`,
        () => builder.append(transposingFusion(source, order)),
      );
      fusion = readingCopy(fusion, choice, copy);
    }
    return fusion === original ? undefined : builder.append(fusion);
  });
}
