import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { type ArrayRef, computeExpr, constantExpr, type Expr, loadExpr } from "../../graph/expr.js";
import { clampIndex, constantIndex, delinearize, type Index, plus, times, ZERO } from "../../graph/index-expr.js";
import type { Lanes } from "../../loop/ir.js";
import { Accumulators } from "../../templates/accumulators.js";
import { multiplyAdd } from "../../templates/reduction.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import { PRODUCTS, patchGrid, planesOf, TAPS, type WinogradPlan } from "../plan/winograd.js";
import { forShare } from "./loop-nest.js";

const NOTHING = constantExpr("f32", 0);
const add = (x: Expr, y: Expr): Expr => computeExpr({ opcode: "add" }, "f32", [x, y]);
const subtract = (x: Expr, y: Expr): Expr => computeExpr({ opcode: "subtract" }, "f32", [x, y]);

const transformInput = ([a, b, c, d]: Expr[]): Expr[] => [subtract(a, c), add(b, c), subtract(c, b), subtract(b, d)];
const transformOutput = ([a, b, c, d]: Expr[]): Expr[] => [add(add(a, b), c), subtract(subtract(b, c), d)];

/** Applies `transform` down the columns of a 4 × 4 matrix and then along the rows. The result is row-major. */
function bothWays(transform: (line: Expr[]) => Expr[], element: (y: number, x: number) => Expr): Expr[] {
  const positions = [0, 1, 2, 3];
  const columns = positions.map((x) => transform(positions.map((y) => element(y, x))));
  return columns[0].flatMap((_, y) => transform(columns.map((column) => column[y])));
}

class WinogradEmitter {
  readonly #inputs: number;
  readonly #outputs: number;
  readonly #grid: readonly number[];

  constructor(
    readonly stage: Stage,
    readonly hero: Instruction,
    readonly planes: Instruction,
    readonly plan: WinogradPlan,
  ) {
    [, this.#inputs, this.#outputs] = dimensionsOf(planes);
    this.#grid = patchGrid(hero);
  }

  emit(): Launch {
    const { lowering } = this.stage;
    const { b } = lowering;
    const { tile, tilesPerBlock, panelsPerPart } = this.plan;
    const patches = elementCount(this.#grid);
    const size = tilesPerBlock * tile.rows;
    const blocks = Math.ceil(patches / size);
    const panels = this.#outputs / tile.columns;
    const counts = [blocks, Math.ceil(panels / panelsPerPart)];
    const [block, part] = taskIndex(lowering, counts);

    const transformedBytes = PRODUCTS * (size + 1) * this.#inputs * 4;
    // A spare row keeps the planes out of each other's cache sets.
    // Each is pinned where it is made, so that no read moves above the stores that fill it.
    const scratch = (offset: number, width: number): ArrayRef => ({
      buffer: "scratch",
      dtype: "f32",
      dimensions: [PRODUCTS, size + 1, width],
      part: { start: b.variable(b.advance(b.bufferStart("scratch"), offset)), origin: ZERO },
    });
    /** The patches of this block, or its tiles, of which the last one is filled up. */
    const forSlots = (count: number, perBlock: number, body: (slot: Index) => void): void => {
      const left = clampIndex(plus(times(block, -perBlock), count), 0, perBlock);
      lowering.loop(perBlock, body, [0, lowering.indexValue(left)]);
    };
    const tiles = Math.ceil(patches / tile.rows);
    const patchAt = (slot: Index): Index[] =>
      delinearize(clampIndex(plus(times(block, size), slot), 0, patches - 1), this.#grid);

    const target = scratch(0, this.#inputs);
    forSlots(tiles * tile.rows, size, (slot) => this.#transformPatch(patchAt(slot), target, slot));
    const transformed = scratch(0, this.#inputs);
    forShare(lowering, panels, part, panelsPerPart, (panel) => {
      const first = times(panel, tile.columns);
      const sums = scratch(transformedBytes, tile.columns);
      lowering.loop(PRODUCTS, (product) =>
        forSlots(tiles, tilesPerBlock, (rowTile) => this.#multiply(transformed, sums, product, rowTile, first)),
      );
      const products = scratch(transformedBytes, tile.columns);
      forSlots(patches, size, (slot) => this.#finishPatch(patchAt(slot), products, slot, first));
    });
    return {
      taskCount: elementCount(counts),
      scratchBytes: transformedBytes + PRODUCTS * (size + 1) * tile.columns * 4,
    };
  }

  /** Past the edge of an odd image it reads the edge again, which reaches only pixels that are not there. */
  #input([image, down, across]: readonly Index[], y: Index, x: Index, channel: Index): Expr {
    const [input] = this.hero.operands;
    const [, height, width] = dimensionsOf(input);
    const position = (patch: Index, offset: Index, size: number) =>
      clampIndex(plus(times(patch, 2), offset), 0, size - 1);
    return this.stage.graph.at(input, [image, position(down, y, height), position(across, x, width), channel]);
  }

  #forVectors(length: number, lanes: Lanes, body: (position: Index) => void): void {
    const { lowering } = this.stage;
    lowering.loop(length / lanes, (vector) => body(plus(times(vector, lanes), lowering.lane(lanes))));
  }

  #transformPatch(patch: readonly Index[], array: ArrayRef, slot: Index): void {
    this.#forVectors(this.#inputs, this.plan.inputLanes, (channel) => {
      const values = bothWays(transformInput, (y, x) =>
        this.#input(patch, constantIndex(y), constantIndex(x), channel),
      );
      for (const [i, expr] of values.entries())
        this.stage.store([{ array, index: [constantIndex(i), slot, channel], expr }]);
    });
  }

  #multiply(transformed: ArrayRef, array: ArrayRef, product: Index, rowTile: Index, firstColumn: Index): void {
    const { lowering, graph } = this.stage;
    const rows = Array.from({ length: this.plan.tile.rows }, (_, row) => [
      product,
      plus(times(rowTile, this.plan.tile.rows), row),
    ]);
    const lanes = this.plan.outputLanes;
    const columns = Array.from({ length: this.plan.tile.columns / lanes }, (_, i) =>
      plus(lowering.lane(lanes), i * lanes),
    );
    const sums = rows.map(() => columns.map(() => new Accumulators(lowering, [NOTHING], lanes)));
    lowering.loop(this.#inputs, (channel) => {
      const rhs = columns.map((column) =>
        graph.at(this.planes, [plus(product, TAPS), channel, plus(firstColumn, column)]),
      );
      for (const [r, row] of rows.entries()) {
        const lhs = loadExpr(transformed, [...row, channel]);
        for (const [c, sum] of sums[r].entries()) sum.update(([current]) => [multiplyAdd("f32", lhs, rhs[c], current)]);
      }
    });
    for (const [r, row] of rows.entries())
      this.stage.store(columns.map((column, c) => ({ array, index: [...row, column], expr: sums[r][c].read()[0] })));
  }

  #finishPatch(patch: readonly Index[], products: ArrayRef, slot: Index, firstColumn: Index): void {
    const { stage, hero } = this;
    const { lowering } = stage;
    const [image, down, across] = patch;
    const [, height, width] = dimensionsOf(hero);
    const offsets = [0, 1].flatMap((y) => [0, 1].map((x) => [y, x]));
    this.#forVectors(this.plan.tile.columns, this.plan.outputLanes, (inPanel) => {
      const column = plus(firstColumn, inPanel);
      const values = bothWays(transformOutput, (y, x) => loadExpr(products, [constantIndex(4 * y + x), slot, inPanel]));
      const pixels = new Accumulators(lowering, values, lowering.lanesOf([inPanel]));
      // The transforms turn an infinity into NaN, and can overflow. Such a patch is summed again, plainly.
      const finite = lowering.value(computeExpr({ opcode: "is-finite" }, "pred", [values.reduce(add)]));
      lowering.b.if(lowering.b.any(lowering.b.op("not", finite)), () => {
        pixels.update((current) => current.map(() => NOTHING));
        lowering.loops([3, 3, this.#inputs], ([y, x, channel]) => {
          const weight = stage.graph.at(hero.operands[1], [y, x, channel, column]);
          const inputs = offsets.map(([dy, dx]) => this.#input(patch, plus(y, dy), plus(x, dx), channel));
          pixels.update((current) => current.map((sum, i) => multiplyAdd("f32", inputs[i], weight, sum)));
        });
      });
      const writes = pixels.read().map((value, i) => {
        const y = clampIndex(plus(times(down, 2), offsets[i][0]), 0, height - 1);
        const x = clampIndex(plus(times(across, 2), offsets[i][1]), 0, width - 1);
        return stage.writesAfter(hero, [image, y, x, column], [value]);
      });
      // Last first: a pixel past the edge lands on its neighbour, which is then stored over it.
      stage.store(...writes.reverse());
    });
  }
}

export function emitWinograd(stage: Stage, hero: Instruction, plan: WinogradPlan): Launch {
  const planes = planesOf(hero);
  if (!planes) throw internalError(`The weights of ${hero.name} are not laid out for Winograd's algorithm`);
  return new WinogradEmitter(stage, hero, planes, plan).emit();
}
