import { heroOf } from "../kernel/hero.js";
import { requirePlan } from "../kernel/plan.js";
import type { Launch, Stage } from "../kernel/templates/stage.js";
import { forEachItem, type Item } from "./item.js";
import type { RoutinePlan } from "./plan.js";
import * as small from "./registers/elimination.js";
import * as smallHouseholder from "./registers/householder.js";
import * as jacobi from "./registers/jacobi.js";
import type { Routine, RoutineOf } from "./routine.js";
import { dft } from "./scratch/dft.js";
import { eigh } from "./scratch/eigh.js";
import { cholesky, lu, pivotsToPermutation, solve } from "./scratch/elimination.js";
import { formQ, qr } from "./scratch/householder.js";
import { Workspace } from "./scratch/lines.js";
import { svd } from "./scratch/svd.js";
import { solveTridiagonal } from "./scratch/tridiagonal.js";

type Emitters<Into> = {
  readonly [Kind in Routine["kind"]]: (into: Into, routine: RoutineOf<Kind>, plan: RoutinePlan) => void;
};

const transform: Emitters<Item>["dft"] = (item, _, { radices = [] }) => dft(item, radices);

const IN_REGISTERS: Emitters<Item> = {
  dft: transform,
  geqrf: smallHouseholder.qr,
  gesdd: jacobi.svd,
  getrf: small.lu,
  gtsv: solveTridiagonal,
  orgqr: smallHouseholder.formQ,
  pivots_to_permutation: pivotsToPermutation,
  potrf: small.cholesky,
  syevd: jacobi.eigh,
  trsm: small.solve,
};

const IN_SCRATCH: Emitters<Workspace> = {
  dft: ({ item }, routine, plan) => transform(item, routine, plan),
  geqrf: qr,
  gesdd: svd,
  getrf: lu,
  gtsv: ({ item }) => solveTridiagonal(item),
  orgqr: formQ,
  pivots_to_permutation: ({ item }) => pivotsToPermutation(item),
  potrf: cholesky,
  syevd: eigh,
  trsm: ({ item }, how, { items }) => solve(item, how, items.across?.vectors ?? 1),
};

function emitItem<Kind extends Routine["kind"]>(item: Item, routine: RoutineOf<Kind>, plan: RoutinePlan): void {
  const kind: Kind = routine.kind;
  if (plan.storage === "registers") IN_REGISTERS[kind](item, routine, plan);
  else IN_SCRATCH[kind](new Workspace(item, plan.lineLanes), routine, plan);
}

/** `newStage` gives a fresh stage of the same fusion. The threads of a workgroup divide its memory, so a trial finds what one needs. */
export function emitRoutine(stage: Stage, plan: RoutinePlan, newStage: () => Stage): Launch {
  const call = heroOf(stage.computation, "custom-call");
  const emit = (into: Stage, items: RoutinePlan["items"], scratchOfItem: number): Launch =>
    forEachItem(into, call, items, scratchOfItem, (item) => emitItem(item, requirePlan(call), plan));
  const needsTrial = plan.storage === "scratch" && "threads" in plan.items.share;
  const trial = needsTrial ? emit(newStage(), { ...plan.items, share: { inTurn: 1 } }, 0) : undefined;
  return emit(stage, plan.items, trial?.scratchBytes ?? 0);
}
