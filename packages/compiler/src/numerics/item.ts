import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { constantExpr } from "../kernel/graph/expr.js";
import { clampIndex, constantIndex, delinearize, type Index, plus, times, ZERO } from "../kernel/graph/index-expr.js";
import type { LoopBuilder } from "../kernel/loop/builder.js";
import type { Lanes, Value } from "../kernel/loop/ir.js";
import type { Lowering } from "../kernel/lower/lowering.js";
import type { Launch, Stage } from "../kernel/templates/stage.js";
import { taskIndex } from "../kernel/templates/tasks.js";
import { forTaskShare } from "../kernel/threads/emit/loop-nest.js";
import { Floats } from "./floats.js";
import type { Items } from "./plan.js";
import type { FloatType } from "./routine.js";

export type Position = Index | number;

const asIndex = (position: Position): Index => (typeof position === "number" ? constantIndex(position) : position);

/** One item of a routine, or a vector of them: the operands to read, the results to write and scratch memory. */
export class Item {
  readonly lowering: Lowering;
  readonly b: LoopBuilder;
  readonly f: Floats;
  /** Of the values that belong to the item. */
  readonly lanes: Lanes;
  scratchBytes = 0;

  constructor(
    readonly stage: Stage,
    readonly call: Instruction<"custom-call">,
    readonly index: readonly Index[],
    private readonly scratch: Value,
  ) {
    this.lowering = stage.lowering;
    this.b = stage.lowering.b;
    this.f = new Floats(this.b, dtypeOf(call.operands[0]) as FloatType);
    this.lanes = stage.lowering.lanesOf(index);
  }

  /** The rows and columns of the first operand. */
  get size(): number[] {
    return dimensionsOf(this.call.operands[0]).slice(-2);
  }

  /** The dimensions that a result has for one item. */
  sizeOfResult(result: number): readonly number[] {
    return this.stage.outputs[result].dimensions.slice(this.index.length);
  }

  allocate(bytes: number): Value {
    this.scratchBytes += bytes;
    return this.b.advance(this.scratch, this.scratchBytes - bytes);
  }

  /** An array in scratch memory, each element of which has the item's lanes. */
  scratchArray(sizes: readonly number[]) {
    const { b, f, lanes, lowering } = this;
    const dimensions = [...sizes, lanes];
    const part = { start: this.allocate(elementCount(dimensions) * f.bytes), origin: ZERO };
    const array = { buffer: "scratch", dtype: f.type, dimensions, part } as const;
    const withLanes = (index: readonly Position[]): Index[] => [...index.map(asIndex), lowering.lane(lanes)];
    return {
      get: (index: readonly Position[]): Value => lowering.loadNow(array, withLanes(index)),
      set: (index: readonly Position[], value: Value): void =>
        lowering.store(array, withLanes(index), b.widen(value, lanes)),
    };
  }

  readAt(operand: number, index: readonly Position[]): Value {
    return this.lowering.value(this.stage.graph.at(this.call.operands[operand], index.map(asIndex)));
  }

  writeAt(result: number, index: readonly Position[], value: Value): void {
    this.lowering.store(this.stage.outputs[result], index.map(asIndex), value);
  }

  /** For an operand whose leading dimensions are the items'. */
  read(operand: number, ...within: Position[]): Value {
    return this.readAt(operand, [...this.index, ...within]);
  }

  write(result: number, within: readonly Position[], value: Value): void {
    this.writeAt(result, [...this.index, ...within], value);
  }

  /** Fills a result that the routine does not compute, as the host does. */
  clear(result: number): void {
    const { dimensions, dtype } = this.stage.outputs[result];
    const isBatched = this.index.every((_, i) => dimensions[i] === dimensionsOf(this.call.operands[0])[i]);
    const zero = this.lowering.value(constantExpr(dtype, 0));
    if (isBatched) this.lowering.loops(this.sizeOfResult(result), (within) => this.write(result, within, zero));
    else this.lowering.loops(dimensions, (index) => this.writeAt(result, index, zero));
  }
}

/** Emits `body` for the running task's items. A last group that is not full overlaps the one before, and writes the same there. */
export function forEachItem(
  stage: Stage,
  call: Instruction<"custom-call">,
  { sizes, across, share }: Items,
  scratchOfItem: number,
  body: (item: Item) => void,
): Launch {
  const { lowering } = stage;
  const { b } = lowering;
  const width = across ? across.lanes * across.vectors : 1;
  const groups = sizes.map((size, i) => (i === across?.dimension ? Math.ceil(size / width) : size));
  const count = elementCount(groups);
  let scratchBytes = 0;
  const visit = (group: Index, scratch: Value): void => {
    const index = delinearize(group, groups).map((position, i) => {
      if (i !== across?.dimension) return position;
      const first = clampIndex(times(position, width), 0, sizes[i] - width);
      return plus(first, lowering.lane(across.lanes));
    });
    const item = new Item(stage, call, index, scratch);
    body(item);
    scratchBytes = item.scratchBytes;
  };
  const start = b.bufferStart("scratch");
  if ("inTurn" in share)
    return { taskCount: forTaskShare(lowering, count, share.inTurn, (group) => visit(group, start)), scratchBytes };

  const workgroupSize = Math.max(1, Math.min(share.threads, Math.floor(share.scratchBytes / scratchOfItem)));
  const taskCount = Math.ceil(count / workgroupSize);
  const thread = lowering.indexOf(b.workgroup("thread"), 0, workgroupSize - 1);
  const flat = lowering.indexValue(plus(times(taskIndex(lowering, [taskCount])[0], workgroupSize), thread));
  const own = b.addProduct(start, lowering.indexValue(thread), scratchOfItem);
  b.if(b.compare("lt", flat, count), () => visit(lowering.indexOf(b.variable(flat), 0, count - 1), own));
  return { taskCount, workgroupSize, scratchBytes: workgroupSize * scratchBytes };
}
