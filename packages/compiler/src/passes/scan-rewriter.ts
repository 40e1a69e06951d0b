import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
  windowDimension,
} from "@hloom/hlo";
import { type Scan, scanOf } from "../kernel/templates/scan.js";
import { identityOf, type Monoid, monoidOf } from "../monoid.js";

/** A longer line is scanned in blocks, which threads can share, and in which a sum's rounding errors stay small. */
const MAX_LINE = 1024;
/** Odd, so that the same place in neighbouring blocks falls in different cache sets and memory banks. */
const BLOCK = 255;

function scanInBlocks({ hero, dimension, reverse }: Scan, monoid: Monoid, builder: ComputationBuilder): Instruction {
  const [input, initial] = hero.operands;
  const sizes = dimensionsOf(input);
  const blocks = Math.ceil(sizes[dimension] / BLOCK);
  const identity = builder.splat(dtypeOf(input), [], identityOf(monoid, dtypeOf(input)));
  const flip = (value: Instruction): Instruction =>
    reverse ? builder.add({ opcode: "reverse", dimensions: [dimension] }, [value]) : value;
  const pad = (value: Instruction, low: number, high: number): Instruction =>
    builder.pad(
      value,
      identity,
      sizes.map((_, i) => (i === dimension ? { low, high, interior: 0 } : { low: 0, high: 0, interior: 0 })),
    );
  const scan = (value: Instruction, along: number, start: Instruction): Instruction => {
    const window = dimensionsOf(value).map((size, i) =>
      i === along ? windowDimension(size, { paddingLow: size - 1 }) : windowDimension(1),
    );
    return builder.add({ opcode: "reduce-window", window, toApply: hero.toApply }, [value, start]);
  };

  const blocked = sizes.toSpliced(dimension, 1, blocks, BLOCK);
  const local = scan(
    builder.reshape(pad(flip(input), 0, blocks * BLOCK - sizes[dimension]), blocked),
    dimension + 1,
    identity,
  );
  const totals = builder.reshape(
    builder.sliceInDimension(local, dimension + 1, BLOCK - 1, BLOCK),
    sizes.with(dimension, blocks),
  );
  const before = scan(pad(totals, 1, -1), dimension, initial);
  const spread = builder.broadcast(
    before,
    blocked,
    sizes.map((_, i) => (i > dimension ? i + 1 : i)),
  );
  const whole = builder.reshape(builder.binary(monoid, spread, local), sizes.with(dimension, blocks * BLOCK));
  return flip(builder.sliceInDimension(whole, dimension, 0, sizes[dimension]));
}

/** Cuts long running sums and the like into blocks. Repeat it until it settles. */
export function rewriteLongScans(computation: Computation): boolean {
  return rewrite(computation, (op, builder) => {
    const scan = op.opcode === "reduce-window" && scanOf(op);
    const monoid = scan && monoidOf(scan.hero.toApply);
    return monoid && dimensionsOf(op)[scan.dimension] > MAX_LINE ? scanInBlocks(scan, monoid, builder) : undefined;
  });
}
