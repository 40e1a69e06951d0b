/** Linear algebra and Fourier transforms as compiled code. It is loaded only for a program that has some. */
import { type Computation, rewrite } from "@hloom/hlo";
import type { CustomCalls } from "@hloom/linalg";
import type { Templates } from "../backend.js";
import { kindOfFused } from "../kernel/hero.js";
import { buildKernel, stageOf } from "../kernel/templates/stage.js";
import type { Target } from "../target.js";
import { emitRoutine } from "./emit.js";
import { expandFft } from "./expand/fft.js";
import { expandLapack } from "./expand/lapack.js";
import { planRoutine } from "./plan.js";

/** A target that the user has a routine for is theirs. */
export const expanderFor =
  (target: Target, customCalls: CustomCalls = {}) =>
  (computation: Computation): boolean =>
    rewrite(computation, (op, builder) => {
      if (op.opcode === "fft") return expandFft(op, builder, target);
      if (op.opcode !== "custom-call" || Object.hasOwn(customCalls, op.customCallTarget)) return undefined;
      return expandLapack(op, builder, target);
    });

/** `templates`, and one more for the routines, which serves every kind of target. */
export const withRoutines = (templates: Templates): Templates => ({
  ...templates,
  plan: (fusion, target, isInLoop) =>
    kindOfFused(fusion.calls) === "routine" ? planRoutine(fusion, target) : templates.plan(fusion, target, isInLoop),
  emit: (fusion, plan, target) =>
    plan.kind === "routine"
      ? buildKernel(fusion, target, (stage) => emitRoutine(stage, plan, () => stageOf(fusion, target)))
      : templates.emit(fusion, plan, target),
});
