import { type Computation, dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount, leafShapes } from "@hloom/shape";
import { flatIndex } from "../kernel/graph/expr.js";
import { minus, times } from "../kernel/graph/index-expr.js";
import { Profile } from "../kernel/graph/profile.js";
import { kernelKind } from "../kernel/kernel-kind.js";
import { rowBody } from "../kernel/templates/rows.js";
import { stageOf } from "../kernel/templates/stage.js";
import { getOrCreate, lookUp } from "../maps.js";
import { Fingerprints, producerOf } from "../queries.js";
import type { BackendLimits } from "../target.js";
import { attentionProducts } from "./attention.js";
import { outlineGroups } from "./outline.js";

/** A shorter row has too few vectors to pay for its loops, and a longer one does not stay in cache. */
const MIN_ROW_LENGTH = 32;
const MAX_ROW_LENGTH = 16 * 1024;
const MAX_STAGES = 12;

type Fusion = Instruction<"fusion">;

interface RowGroup {
  readonly position: number;
  readonly stages: Fusion[];
  /** Set by the first reduction that joins. */
  rows?: number;
}

const resultCount = ({ shape }: Instruction): number => elementCount(leafShapes(shape)[0].shape.dimensions);

/** A plain loop, a reduction of each row, or neither. */
function stageKind(instruction: Instruction): "loop" | "row-reduce" | undefined {
  if (instruction.opcode !== "fusion") return undefined;
  const plan = kernelKind(instruction.calls);
  if (plan.kind !== "reduce") return plan.kind === "loop" ? "loop" : undefined;
  if (plan.hero.opcode !== "reduce" || plan.hero.shape.kind !== "array") return undefined;
  const { dimensions, operands } = plan.hero;
  const sizes = dimensionsOf(operands[0]);
  const length = elementCount(dimensions.map((i) => sizes[i]));
  const trailing = dimensions.every((i) => i >= sizes.length - dimensions.length);
  return trailing && length >= MIN_ROW_LENGTH && length <= MAX_ROW_LENGTH ? "row-reduce" : undefined;
}

/** The operands of which each of `rows` rows of `fusion` reads only the same row; nothing if it has no such rows. */
function rowLocalOperands(fusion: Fusion, rows: number): boolean[] | undefined {
  const stage = stageOf(fusion);
  const probes = (sizes: readonly number[]) => sizes.map((size) => stage.lowering.probe(size));
  const [row] = probes([rows]);
  const body = rowBody(stage, rows, row);
  if (!body || elementCount(body.sizes) > MAX_ROW_LENGTH) return undefined;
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
export function fuseRows(computation: Computation, limits: BackendLimits): boolean {
  const { instructions } = computation;
  if (!instructions.some((instruction) => stageKind(instruction) === "row-reduce")) return false;
  const products = attentionProducts(instructions, (instruction) => stageKind(instruction) !== undefined);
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
      () => rowLocalOperands(fusion, rows) ?? null,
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
    if (argumentCount > limits.maxKernelArguments || !localOperands(fusion, rows)) return undefined;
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

  const groups = [...new Set(groupOf.values())]
    .filter(({ stages }) => stages.length > 1)
    .map((group) => {
      const members = group.stages.flatMap((stage) =>
        stage.shape.kind === "tuple" ? [...valuesOf(stage), stage] : [stage],
      );
      const escapes = (value: Instruction): boolean => lookUp(users, value).some((user) => groupOf.get(user) !== group);
      return { position: group.position, members, outputs: group.stages.flatMap(valuesOf).filter(escapes) };
    });
  const joined = new Set(groups.flatMap(({ members }) => members));
  outlineGroups(computation, groups, (instruction) => !joined.has(instruction));
  return groups.length > 0;
}
