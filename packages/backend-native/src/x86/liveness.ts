import { BANKS, type Bank } from "./form.js";
import {
  FrameSlot,
  type LiveSet,
  type Loop,
  type LoopUsage,
  type MachineBlock,
  type MachineStep,
  NEVER,
  Virtual,
} from "./machine-ir.js";

/** Added to a use that comes only after a loop, so that it counts as later than any within it. */
const AFTER_LOOP = 2 ** 22;
const INNER_LOOP_WEIGHT = 8;

const newUsage = (start: number): LoopUsage => ({
  exposed: new Map(),
  defined: new Set(),
  weights: new Map(),
  start,
  end: start,
  isInnermost: true,
});

/** The forward pass: numbers the steps, and sums up each loop. */
class Numbering {
  #position = 0;

  /** `written` holds what has been defined on every path since the start of the loop that `usage` describes. */
  block(block: MachineBlock, usage: LoopUsage | undefined, written: Set<Virtual>): void {
    const added: Virtual[] = [];
    const read = (value: Virtual, position: number, weight: number): void => {
      if (!usage || written.has(value)) return;
      if (!usage.exposed.has(value)) usage.exposed.set(value, position);
      usage.weights.set(value, (usage.weights.get(value) ?? 0) + weight);
    };
    for (const node of block) {
      if (node.kind === "branch") {
        // In the order in which they are emitted.
        this.block(node.onFalse, usage, written);
        this.block(node.onTrue, usage, written);
      } else if (node.kind === "loop") {
        const inner = this.#loop(node);
        inner.exposed.forEach((position, value) => {
          read(value, position, INNER_LOOP_WEIGHT * (inner.weights.get(value) ?? 0));
        });
        for (const value of inner.defined) usage?.defined.add(value);
        if (usage) usage.isInnermost = false;
      } else {
        this.#number(node);
        for (const value of node.uses) read(value, node.position, 1);
        if (!usage || !node.result || written.has(node.result)) continue;
        usage.defined.add(node.result);
        written.add(node.result);
        added.push(node.result);
      }
    }
    for (const value of added) written.delete(value);
  }

  #number(step: MachineStep): void {
    const position = ++this.#position;
    step.position = position;
    if (step.result) step.result.end = position;
    for (const value of step.uses) value.end = position;
    if (step.kind !== "instruction") return;
    for (const source of step.sources)
      if (!(source instanceof Virtual) && source.base instanceof FrameSlot) source.base.end = position;
  }

  #loop(loop: Loop): LoopUsage {
    const usage = newUsage(this.#position);
    this.block(loop.head, usage, new Set());
    this.block(loop.tail, usage, new Set());
    usage.end = ++this.#position;
    for (const value of usage.exposed.keys()) value.end = usage.end;
    loop.usage = usage;
    return usage;
  }
}

type Counts = Record<Bank, number>;

function countByBank(live: LiveSet): Counts {
  const counts = { gpr: 0, vector: 0, mask: 0 };
  for (const { bank } of live.keys()) counts[bank]++;
  return counts;
}

/** The backward pass. It turns what is live after `block` into what is live before it, and raises `peak`. */
function findNextUses(block: MachineBlock, after: LiveSet, peak: Counts): LiveSet {
  let live = mapUses(after, (use) => use);
  let counts = countByBank(live);
  for (let i = block.length - 1; i >= 0; i--) {
    const node = block[i];
    if (node.kind === "branch") {
      const [onTrue, onFalse] = [findNextUses(node.onTrue, live, peak), findNextUses(node.onFalse, live, peak)];
      node.live = { onTrue, onFalse, after: live };
      live = merged(onFalse, onTrue);
      counts = countByBank(live);
    } else if (node.kind === "loop") {
      live = throughLoop(node, live, peak);
      counts = countByBank(live);
    } else {
      const { result, uses, position } = node;
      if (result) {
        node.resultUse = live.get(result) ?? NEVER;
        peak[result.bank] = Math.max(peak[result.bank], counts[result.bank]);
        if (live.delete(result)) counts[result.bank]--;
      }
      node.nextUses = uses.map((value) => live.get(value) ?? NEVER);
      for (const value of uses) {
        if (!live.has(value)) counts[value.bank]++;
        live.set(value, position);
      }
    }
  }
  return live;
}

function mapUses(live: LiveSet, change: (use: number, value: Virtual) => number): Map<Virtual, number> {
  const changed = new Map<Virtual, number>();
  live.forEach((use, value) => {
    changed.set(value, change(use, value));
  });
  return changed;
}

/** Where both have a value, `second` has the say. */
function merged(first: LiveSet, second: LiveSet): Map<Virtual, number> {
  const both = mapUses(first, (use) => use);
  second.forEach((use, value) => {
    both.set(value, use);
  });
  return both;
}

function throughLoop(loop: Loop, after: LiveSet, outerPeak: Counts): Map<Virtual, number> {
  const { exposed, start, end } = loop.usage as LoopUsage;
  const later = mapUses(after, (use) => use + AFTER_LOOP);
  const again = merged(
    later,
    mapUses(exposed, (use) => end + use - start),
  );
  const pressure = countByBank(again);
  const hasTail = loop.tail.length > 0;
  const tail = hasTail ? findNextUses(loop.tail, again, pressure) : again;
  const head = findNextUses(loop.head, hasTail ? merged(later, tail) : again, pressure);
  loop.live = { head, tail, after, pressure };
  for (const bank of BANKS) outerPeak[bank] = Math.max(outerPeak[bank], pressure[bank]);
  return mapUses(head, (use, value) => (exposed.has(value) ? use : (after.get(value) ?? use)));
}

/** Fills in, for each step, where its values are read next, and for each branch and loop what is live at its edges. */
export function analyzeLiveness(body: MachineBlock): LiveSet {
  new Numbering().block(body, undefined, new Set());
  return findNextUses(body, new Map(), { gpr: 0, vector: 0, mask: 0 });
}
