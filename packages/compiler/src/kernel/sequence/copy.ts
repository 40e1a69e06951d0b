import type { Target } from "../../target.js";
import { laneCounts } from "../lane-counts.js";
import { LoopBuilder } from "../loop/builder.js";
import type { Kernel, Lanes, MemoryType, Value } from "../loop/ir.js";

const MAX_UNROLLED_MOVES = 8;

type Move = readonly [element: MemoryType, lanes: Lanes, bytes: number];

/** Copies `size` bytes from its first argument to its second. The widest moves come first, as a kernel's stores do. */
export function copyKernel(size: number, target: Target): Kernel {
  const b = new LoopBuilder();
  const moves: Move[] = [
    ...laneCounts(target, ["s32"]).map((lanes): Move => ["i32", lanes, 4 * lanes]),
    ...(target.features.wideVectors ? [["i64", 1, 8] as const] : []),
    ["i32", 1, 4],
    ["u8", 1, 1],
  ];
  let done = 0;
  for (const [element, lanes, bytes] of moves) {
    const count = Math.floor((size - done) / bytes);
    const move = (addressIn: (start: Value) => Value, offset: number): void => {
      const [from, to] = [0, 1].map((buffer) => ({
        buffer,
        element,
        address: addressIn(b.bufferStart(buffer)),
        offset,
      }));
      b.store(to, b.loadNow(from, lanes));
    };
    if (count > MAX_UNROLLED_MOVES) b.for(0, count, (i) => move((start) => b.addScaled(start, i, bytes), done));
    else for (let i = 0; i < count; i++) move((start) => start, done + i * bytes);
    done += count * bytes;
  }
  return { name: "copy", body: b.finish(), taskCount: 1, scratchBytes: 0 };
}
