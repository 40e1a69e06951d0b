import { type Computation, dimensionsOf, type Instruction } from "@hloom/hlo";
import { byteSize, byteWidth, elementCount, leafShapes } from "@hloom/shape";
import { flatIndex } from "../kernel/graph/expr.js";
import { indexKey } from "../kernel/graph/index-expr.js";
import { Profile } from "../kernel/graph/profile.js";
import { findHero } from "../kernel/hero.js";
import { requirePlan, setPlan } from "../kernel/plan.js";
import { stageOf } from "../kernel/templates/stage.js";
import { planWorkgroupRows, sharedBytesOf, stepsOf } from "../kernel/workgroups/plan/rows.js";
import { ENOUGH_WORKGROUPS } from "../kernel/workgroups/plan/threads.js";
import { bodyOfRow, locateInRow, type RowSpace, rowCount, rowView } from "../kernel/workgroups/row-space.js";
import { getOrCreate, lookUp } from "../maps.js";
import { Fingerprints, producerOf } from "../queries.js";
import type { Target } from "../target.js";
import { outlineGroups } from "./outline.js";
import type { ArgumentLimit } from "./own-allocations.js";

/** A row has one workgroup at most. So it may be this long, or longer where there are rows enough to fill the GPU. */
const MAX_ROW_STEPS = 2 ** 14;
const MAX_STEPS_OF_MANY_ROWS = 2 ** 17;
/** A row that lies in pieces of less than a sector wastes reads, unless the whole array stays in cache. */
const MIN_PIECE_BYTES = 32;
const CACHED_BYTES = 2 ** 20;
const MAX_STAGES = 12;

type Fusion = Instruction<"fusion">;

interface RowGroup {
  readonly position: number;
  /** The last first. */
  readonly stages: Fusion[];
  readonly space: RowSpace;
}

const isStage = (instruction: Instruction): instruction is Fusion =>
  instruction.opcode === "fusion" &&
  ["loop", "reduce"].includes(requirePlan(instruction).kind) &&
  findHero(instruction.calls, "reduce", "reduce-window")?.shape.kind !== "tuple";

/** The rows of which `fusion` reduces each to one value. */
function reducedRows({ calls }: Fusion): RowSpace | undefined {
  const reduce = findHero(calls, "reduce");
  if (!reduce) return undefined;
  const { shape } = reduce.operands[0];
  // Kept and reduced dimensions take turns, from the kept ones on.
  const runs = [1];
  for (const [i, size] of dimensionsOf(reduce.operands[0]).entries()) {
    if (size > 1 && reduce.dimensions.includes(i) === (runs.length % 2 === 1)) runs.push(1);
    runs[runs.length - 1] *= size;
  }
  const [major, , minor = 1, inner = 1] = runs;
  if (runs.length === 2) return { major, minor, inner };
  const isCompact = inner * byteWidth("f32") >= MIN_PIECE_BYTES || byteSize(shape) <= CACHED_BYTES;
  return runs.length === 4 && isCompact ? { major, minor, inner } : undefined;
}

/** The operands of which each row of `fusion` reads only the same row; nothing if it has no such rows, or too long ones. */
function rowLocalOperands(fusion: Fusion, space: RowSpace, target: Target): boolean[] | undefined {
  const stage = stageOf(fusion, target);
  const probes = (sizes: readonly number[]) => sizes.map((size) => stage.lowering.probe(size));
  const row = probes([space.major, space.minor]);
  const body = bodyOfRow(stage, space, row);
  if (!body || stepsOf(body) > (rowCount(space) < ENOUGH_WORKGROUPS ? MAX_ROW_STEPS : MAX_STEPS_OF_MANY_ROWS))
    return undefined;
  const index = probes(body.sizes);
  const folded = body.reduction?.step(body.reduction.initial, index, probes(body.reduction.sizes)) ?? [];
  const { loads } = new Profile([], [], body.writes(index, folded));
  return stage.inputs.map((input) => {
    const view = rowView(space, elementCount(input.dimensions));
    return loads.every(
      ({ array, index: at }) =>
        array !== input ||
        (view && `${locateInRow(view, flatIndex(array, at)).row.map(indexKey)}` === `${row.map(indexKey)}`),
    );
  });
}

/**
 * Joins the passes of a softmax, a layer norm, a group norm or the attention of one query into one kernel, in which
 * each row has some threads of a workgroup.
 */
export function fuseWorkgroupRows(computation: Computation, target: Target, fits: ArgumentLimit): boolean {
  const { instructions } = computation;
  const fingerprints = new Fingerprints();
  const locality = new Map<string, boolean[] | null>();
  const localOperands = (fusion: Fusion, space: RowSpace) =>
    getOrCreate(
      locality,
      `${Object.values(space)} ${fingerprints.ofComputation(fusion.calls)}`,
      () => rowLocalOperands(fusion, space, target) ?? null,
    );

  // A stage has the rows that it reduces, or else those of a stage that it follows.
  const spaces = new Map<Instruction, RowSpace>();
  for (const fusion of instructions.filter(isStage)) {
    const own = reducedRows(fusion);
    const inherited = fusion.operands
      .map((operand) => spaces.get(producerOf(operand)[0]))
      .find((space, i) => space && localOperands(fusion, space)?.[i]);
    const space = own && localOperands(fusion, own) ? own : inherited;
    if (space) spaces.set(fusion, space);
  }
  if (spaces.size === 0) return false;

  const users = computation.users();
  const valuesOf = (fusion: Instruction): Instruction[] =>
    fusion.shape.kind === "tuple" ? lookUp(users, fusion) : [fusion];
  const positions = new Map(instructions.map((instruction, i) => [instruction, i]));
  const groupOf = new Map<Instruction, RowGroup>();
  const placeOf = (user: Instruction): number => groupOf.get(user)?.position ?? lookUp(positions, user);
  const readersOf = (fusion: Instruction): Instruction[] => valuesOf(fusion).flatMap((value) => lookUp(users, value));

  const tryToJoin = (fusion: Fusion): RowGroup | undefined => {
    const readers = readersOf(fusion);
    if (readers.length === 0 || fusion === computation.root) return undefined;
    const group = groupOf.get(readers.reduce((a, b) => (placeOf(b) < placeOf(a) ? b : a)));
    if (!group || group.stages.length >= MAX_STAGES) return undefined;
    const { stages, space } = group;
    const args = new Set([fusion, ...stages].flatMap((stage) => [...stage.operands, ...valuesOf(stage)]));
    const readsLocally = (stage: Fusion) =>
      localOperands(stage, space)?.every((local, i) => local || producerOf(stage.operands[i])[0] !== fusion);
    if (!fits([...args]) || ![fusion, ...stages].every(readsLocally)) return undefined;
    stages.push(fusion);
    return group;
  };
  for (const fusion of instructions.filter(isStage).reverse()) {
    const space = spaces.get(fusion);
    const group = tryToJoin(fusion) ?? (space && { position: lookUp(positions, fusion), stages: [fusion], space });
    if (group) groupOf.set(fusion, group);
  }

  const groups = [...new Set(groupOf.values())].flatMap((group) => {
    const { position, stages, space } = group;
    if (stages.length < 2) return [];
    const plan = planWorkgroupRows(stages.toReversed(), space, target);
    const members = stages.flatMap((stage) => (stage.shape.kind === "tuple" ? [...valuesOf(stage), stage] : [stage]));
    // What does not fit in shared memory, beside the partial results, becomes a result that nothing else reads.
    let room = target.cacheBytes - target.maxTaskThreads * byteWidth("s64");
    const goesOut = (value: Instruction): boolean => {
      const bytes = sharedBytesOf(value, plan);
      const escapes = value === computation.root || lookUp(users, value).some((user) => groupOf.get(user) !== group);
      if (escapes || bytes > room) return true;
      room -= bytes;
      return false;
    };
    const values = stages.flatMap(valuesOf).sort((a, b) => byteSize(a.shape) - byteSize(b.shape));
    const isWhole = stages.every((stage) => valuesOf(stage).length === leafShapes(stage.shape).length);
    return isWhole ? { position, plan, members, outputs: values.filter(goesOut) } : [];
  });
  const joined = new Set(groups.flatMap(({ members }) => members));
  for (const [{ plan }, fusion] of outlineGroups(computation, groups, (instruction) => !joined.has(instruction))) {
    setPlan(fusion, plan);
    // The new plan holds those of the stages.
    for (const stage of fusion.calls.instructions) if (stage.opcode === "fusion") setPlan(stage, undefined);
  }
  return groups.length > 0;
}
