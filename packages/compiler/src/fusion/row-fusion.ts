import { type Computation, dimensionsOf, type Instruction } from "@hloom/hlo";
import { byteWidth, elementCount, leafShapes } from "@hloom/shape";
import { flatIndex } from "../kernel/graph/expr.js";
import { minus, times } from "../kernel/graph/index-expr.js";
import { Profile } from "../kernel/graph/profile.js";
import { findHero } from "../kernel/hero.js";
import { type KernelPlan, requirePlan, setPlan } from "../kernel/plan.js";
import { stageOf } from "../kernel/templates/stage.js";
import { planRows } from "../kernel/threads/plan/rows.js";
import { fusionsIn, rowBody } from "../kernel/threads/row-body.js";
import { getOrCreate, lookUp } from "../maps.js";
import { Fingerprints, producerOf } from "../queries.js";
import type { Target } from "../target.js";
import { attentionProducts } from "./attention.js";
import { outlineGroups } from "./outline.js";

/** A shorter row does not pay for its loops. */
const MIN_ROW_LENGTH = 32;
/** The rows of all the stages have to stay in cache, so one row of f32 takes no more of it than this. */
const ROW_SHARE = 1 / 16;
const MAX_STAGES = 12;

type Fusion = Instruction<"fusion">;

interface RowGroup {
  readonly position: number;
  readonly stages: Fusion[];
  /** Set by the first reduction that joins. */
  rows?: number;
}

const maxRowLength = ({ cacheBytes }: Target): number => (ROW_SHARE * cacheBytes) / byteWidth("f32");

const resultCount = ({ shape }: Instruction): number => elementCount(leafShapes(shape)[0].shape.dimensions);

/** A plain loop, a reduction of each row, or neither. */
function kindOfStage(instruction: Instruction, target: Target): "loop" | "row-reduce" | undefined {
  if (instruction.opcode !== "fusion") return undefined;
  const { kind } = requirePlan(instruction);
  if (kind !== "reduce") return kind === "loop" ? "loop" : undefined;
  const hero = findHero(instruction.calls, "reduce");
  if (hero?.shape.kind !== "array") return undefined;
  const { dimensions, operands } = hero;
  const sizes = dimensionsOf(operands[0]);
  const length = elementCount(dimensions.map((i) => sizes[i]));
  const trailing = dimensions.every((i) => i >= sizes.length - dimensions.length);
  return trailing && length >= MIN_ROW_LENGTH && length <= maxRowLength(target) ? "row-reduce" : undefined;
}

/** The operands of which each of `rows` rows of `fusion` reads only the same row; nothing if it has no such rows. */
function rowLocalOperands(fusion: Fusion, rows: number, target: Target): boolean[] | undefined {
  const stage = stageOf(fusion, target);
  const probes = (sizes: readonly number[]) => sizes.map((size) => stage.lowering.probe(size));
  const [row] = probes([rows]);
  const body = rowBody(stage, rows, row);
  if (!body || elementCount(body.sizes) > maxRowLength(target)) return undefined;
  const index = probes(body.sizes);
  const folded = body.reduction?.step(body.reduction.initial, index, probes(body.reduction.sizes)) ?? [];
  const { loads } = new Profile(
    [],
    body.writes(index, folded).map(({ expr }) => expr),
  );
  return stage.inputs.map((input) => {
    const length = elementCount(input.dimensions) / rows;
    return loads.every(({ array, index: at }) => {
      if (array !== input) return true;
      const { min, max } = minus(flatIndex(array, at), times(row, length));
      return Number.isInteger(length) && min >= 0 && max < length;
    });
  });
}

/** Joins the passes of a softmax, a layer norm or the like into one kernel that takes a row at a time, and those of attention with its products. */
export function fuseRows(computation: Computation, target: Target): boolean {
  const { instructions } = computation;
  const stageKind = (instruction: Instruction) => kindOfStage(instruction, target);
  if (!instructions.some((instruction) => stageKind(instruction) === "row-reduce")) return false;
  const products = attentionProducts(instructions, (instruction) => stageKind(instruction) !== undefined, target);
  const users = computation.users();
  const valuesOf = (fusion: Instruction): Instruction[] =>
    fusion.shape.kind === "tuple" ? lookUp(users, fusion) : [fusion];
  const positions = new Map(instructions.map((instruction, i) => [instruction, i]));
  const groupOf = new Map<Instruction, RowGroup>();
  const placeOf = (user: Instruction): number => groupOf.get(user)?.position ?? lookUp(positions, user);
  const fingerprints = new Fingerprints();
  const locality = new Map<string, boolean[] | null>();
  const localOperands = (fusion: Fusion, rows: number) =>
    getOrCreate(
      locality,
      `${rows} ${fingerprints.ofComputation(fusion.calls)}`,
      () => rowLocalOperands(fusion, rows, target) ?? null,
    );

  const tryToJoin = (fusion: Fusion, ownRows: number | undefined): RowGroup | undefined => {
    const readers = valuesOf(fusion).flatMap((value) => lookUp(users, value));
    if (readers.length === 0 || fusion === computation.root) return undefined;
    const group = groupOf.get(readers.reduce((a, b) => (placeOf(b) < placeOf(a) ? b : a)));
    const rows = ownRows ?? group?.rows;
    if (!group || rows === undefined || rows < 2 || (group.rows ?? rows) !== rows || group.stages.length >= MAX_STAGES)
      return undefined;
    // A product joins only its partner, so that a kernel has one division into blocks.
    if (products.has(fusion) && group.stages[0] !== products.get(fusion)?.partner) return undefined;
    const argumentCount = [fusion, ...group.stages].reduce(
      (sum, { operands, shape }) => sum + operands.length + leafShapes(shape).length,
      0,
    );
    if (argumentCount > target.limits.maxKernelArguments || !localOperands(fusion, rows)) return undefined;
    const isLocal = group.stages.every((stage) =>
      localOperands(stage, rows)?.every((local, i) => local || producerOf(stage.operands[i])[0] !== fusion),
    );
    if (!isLocal) return undefined;
    group.rows = rows;
    group.stages.push(fusion);
    return group;
  };

  for (const fusion of instructions.toReversed()) {
    const kind = stageKind(fusion);
    if (!(kind || products.has(fusion)) || fusion.opcode !== "fusion") continue;
    const rows = kind === "row-reduce" ? resultCount(fusion) : products.get(fusion)?.rows;
    groupOf.set(fusion, tryToJoin(fusion, rows) ?? { position: lookUp(positions, fusion), stages: [fusion], rows });
  }

  const groups = [...new Set(groupOf.values())].flatMap((group) => {
    const { position, rows } = group;
    if (group.stages.length < 2 || rows === undefined) return [];
    const members = group.stages.flatMap((stage) =>
      stage.shape.kind === "tuple" ? [...valuesOf(stage), stage] : [stage],
    );
    const escapes = (value: Instruction): boolean => lookUp(users, value).some((user) => groupOf.get(user) !== group);
    return { position, rows, members, outputs: group.stages.flatMap(valuesOf).filter(escapes) };
  });
  const joined = new Set(groups.flatMap(({ members }) => members));
  const plans = new Map<string, KernelPlan>();
  for (const [{ rows }, fusion] of outlineGroups(computation, groups, (instruction) => !joined.has(instruction))) {
    const key = `${rows} ${fingerprints.ofComputation(fusion.calls)}`;
    setPlan(
      fusion,
      getOrCreate(plans, key, () => planRows(fusion, rows, target)),
    );
    // The new plan holds those of the stages, for one row each.
    for (const stage of fusionsIn(fusion.calls)) setPlan(stage, undefined);
  }
  return groups.length > 0;
}
