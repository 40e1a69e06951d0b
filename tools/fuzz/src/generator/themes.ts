import { controlFlowSteps } from "./control-flow.js";
import { ELEMENTWISE_STEPS } from "./elementwise.js";
import { LARGE_STEPS } from "./large.js";
import { attention } from "./motifs/attention.js";
import { convolutionalBlock, convolutionGradients } from "./motifs/convolutional.js";
import { denseLayers, recurrence } from "./motifs/dense.js";
import { FACTORIZATIONS, fft } from "./motifs/linear-algebra.js";
import { batchNormTraining, functions } from "./motifs/numerics.js";
import { MOVEMENT_STEPS, UPDATE_STEPS } from "./movement.js";
import { PRODUCT_STEPS } from "./products.js";
import { range } from "./random.js";
import { RARE_STEPS } from "./rare-ops.js";
import { REDUCTION_STEPS } from "./reductions.js";
import type { Step } from "./scope.js";

export interface Theme {
  /** How often it comes, relative to the others. */
  readonly weight: number;
  readonly steps: readonly Step[];
  /** One of these is the heart of the program, after at most a few of `steps`. */
  readonly centrepieces?: readonly Step[];
}

const often = (steps: readonly Step[], times: number): Step[] => range(times).flatMap(() => steps);
const PLAIN = [...ELEMENTWISE_STEPS, ...MOVEMENT_STEPS];
const STRAIGHT = [...PLAIN, ...UPDATE_STEPS, ...REDUCTION_STEPS, ...PRODUCT_STEPS];
const ALL_STRAIGHT = [...often(STRAIGHT, 2), ...RARE_STEPS];

export const THEMES = {
  elementwise: { weight: 10, steps: ELEMENTWISE_STEPS },
  "index-maps": { weight: 12, steps: [...PLAIN, ...often(MOVEMENT_STEPS, 3)] },
  updates: { weight: 9, steps: [...PLAIN, ...often(UPDATE_STEPS, 6)] },
  reductions: { weight: 12, steps: [...PLAIN, ...often(REDUCTION_STEPS, 2)] },
  products: { weight: 10, steps: [...PLAIN, ...often(PRODUCT_STEPS, 5)] },
  "rare-ops": { weight: 4, steps: [...PLAIN, ...often(RARE_STEPS, 3)] },
  "control-flow": {
    weight: 10,
    steps: [...PLAIN, ...often(controlFlowSteps([...STRAIGHT, ...often(PRODUCT_STEPS, 2)]), 3)],
  },
  everything: { weight: 10, steps: [...ALL_STRAIGHT, ...controlFlowSteps(ALL_STRAIGHT)] },
  large: { weight: 8, steps: PLAIN, centrepieces: LARGE_STEPS },
  functions: { weight: 4, steps: PLAIN, centrepieces: [...often([functions], 4), batchNormTraining] },
  attention: { weight: 5, steps: PLAIN, centrepieces: [attention] },
  convolutions: {
    weight: 5,
    steps: PLAIN,
    centrepieces: [convolutionalBlock, convolutionalBlock, convolutionGradients],
  },
  layers: { weight: 4, steps: PLAIN, centrepieces: [denseLayers, denseLayers, recurrence] },
  "linear-algebra": { weight: 4, steps: PLAIN, centrepieces: FACTORIZATIONS },
  fourier: { weight: 2, steps: PLAIN, centrepieces: [fft] },
} satisfies Record<string, Theme>;

export type ThemeName = keyof typeof THEMES;

export const THEME_NAMES = Object.keys(THEMES) as readonly ThemeName[];
