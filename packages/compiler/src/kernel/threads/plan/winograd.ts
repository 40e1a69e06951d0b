/** Winograd's F(2×2, 3×3): 16 products give a patch of four pixels of a 3 × 3 convolution, in place of 36. */

import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { byteWidth, elementCount } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { lanesDividing } from "../../lane-counts.js";
import type { Lanes } from "../../loop/ir.js";
import { requirePlan } from "../../plan.js";
import type { Stage } from "../../templates/stage.js";
import type { MatmulTile } from "../../templates/tile.js";
import { productWidths } from "./matmul.js";
import { fewestLanes } from "./tile.js";

export const TAPS = 9;
export const PRODUCTS = 16;

/** The transformed patches of a block take this much of the cache, and stay there while every panel passes over them. */
const BLOCK_SHARE = 1 / 2;
const MAX_BLOCK_PATCHES = 64;
/** With fewer blocks, the outputs are cut too. Each part transforms the block again, so it must not be narrow. */
const MIN_TASKS = 8;
const MIN_PART_OUTPUTS = 64;

// Measured costs, in multiply-adds.
/** Of transforming one channel of a patch, on the way in or out. */
const CHANNEL_COST = 70;
/** For each pair of channels: of reading the larger kernel from memory, and of transforming it. */
const KERNEL_READ_COST = 80;
const KERNEL_TRANSFORM_COST = 600;

/** A task is a block of patches, in tiles of `tile.rows`, against a part of the panels. */
export interface WinogradPlan {
  readonly kind: "matmul";
  readonly algorithm: "winograd";
  readonly tile: MatmulTile;
  readonly inputLanes: Lanes;
  readonly outputLanes: Lanes;
  readonly tilesPerBlock: number;
  readonly panelsPerPart: number;
}

/** Images, and patches down and across. */
export function patchGrid(convolution: Instruction): number[] {
  const [images, height, width] = dimensionsOf(convolution);
  return [images, Math.ceil(height / 2), Math.ceil(width / 2)];
}

/** Whether Winograd's algorithm applies to a canonical convolution, and costs less than the plain sum. */
export function prefersWinograd(
  op: Instruction<"convolution">,
  tile: MatmulTile,
  isKernelInvariant: boolean,
  target: Target,
): boolean {
  const outputs = dimensionsOf(op)[3];
  const inputs = dimensionsOf(op.operands[0])[3];
  const applies =
    op.window.length === 2 &&
    op.window.every(({ size, stride, windowDilation }) => size === 3 && stride === 1 && windowDilation === 1) &&
    op.featureGroupCount === 1 &&
    dtypeOf(op) === "f32" &&
    !op.operandPrecision?.includes("highest") &&
    inputs % fewestLanes("f32", target) === 0 &&
    outputs % tile.columns === 0;
  if (!applies) return false;
  const patches = tile.rows * Math.ceil(elementCount(patchGrid(op)) / tile.rows);
  const perPair = PRODUCTS * patches + KERNEL_READ_COST + (isKernelInvariant ? 0 : KERNEL_TRANSFORM_COST);
  const cost = perPair * inputs * outputs + CHANNEL_COST * patches * (inputs + outputs);
  return cost < TAPS * inputs * elementCount(dimensionsOf(op));
}

/** The stack of planes of which the convolution's kernel is the first nine, if it came into the fusion. */
export function planesOf({ operands: [, kernel] }: Instruction): Instruction | undefined {
  const slice = kernel.opcode === "reshape" ? kernel.operands[0] : undefined;
  return slice?.opcode === "slice" ? slice.operands[0] : undefined;
}

export function planWinograd(
  { computation }: Stage,
  hero: Instruction<"dot" | "convolution">,
  target: Target,
): WinogradPlan {
  const { tile } = requirePlan(hero);
  const [, , inputs, outputs] = dimensionsOf(hero.operands[1]);
  const patchBytes = PRODUCTS * inputs * byteWidth("f32");
  const fitting = Math.min(MAX_BLOCK_PATCHES, (BLOCK_SHARE * target.cacheBytes) / patchBytes);
  const tiles = Math.ceil(elementCount(patchGrid(hero)) / tile.rows);
  const tilesPerBlock = Math.ceil(tiles / Math.ceil(tiles / Math.ceil(fitting / tile.rows)));
  const parts = Math.min(
    Math.ceil(MIN_TASKS / Math.ceil(tiles / tilesPerBlock)),
    Math.ceil(outputs / MIN_PART_OUTPUTS),
  );
  const widths = productWidths(computation, hero, target);
  return {
    kind: "matmul",
    algorithm: "winograd",
    tile,
    inputLanes: lanesDividing(inputs, widths),
    outputLanes: lanesDividing(tile.columns, widths),
    tilesPerBlock,
    panelsPerPart: Math.ceil(outputs / tile.columns / parts),
  };
}
