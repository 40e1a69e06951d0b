import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { type Random, range } from "../random.js";
import { arrayOf } from "../scope.js";
import { dot, MOSTLY_F32, type Model, motif } from "./model.js";

/** Keeps the interpreter quick. */
const MAX_SHORT_SCORES = 9000;
/** From here on the CPU runs attention as one kernel. */
const MIN_LONG_SCORES = 128 * 1024;

function shortSizes(random: Random) {
  const keys = random.pick([1, 3, 8, 16, 17, 32, 33, 64, 67, 130, 260]);
  const batch = range(random.int(0, 2)).map(() => random.pick([1, 2, 3]));
  const room = MAX_SHORT_SCORES / elementCount([...batch, keys]);
  const queries = random.pick([1, 2, 5, 8, 16, 19, 32, 64, keys, keys].filter((size) => size <= room));
  return { batch, queries, keys, depth: random.pick([1, 4, 7, 8, 16, 16, 32, 64]) };
}

function longSizes(random: Random) {
  const keys = random.pick([64, 67, 128, 130, 197, 256, 515]);
  const batch = range(random.int(0, 2)).map(() => random.pick([1, 2, 3, 4]));
  const fewest = Math.ceil(MIN_LONG_SCORES / elementCount([...batch, keys]));
  const queries = random.chance(0.5) ? Math.ceil(fewest / 16) * 16 : fewest + random.int(0, 3);
  return { batch, queries, keys, depth: random.pick([4, 7, 8, 8, 16]) };
}

export function softmax(m: Model, x: Instruction, dimension: number): Instruction {
  const { b, random } = m;
  const powers = b.unary("exponential", b.binary("subtract", x, m.folded("maximum", x, dimension)));
  const sum = m.folded("add", powers, dimension);
  if (random.chance(0.8)) return b.binary("divide", powers, sum);
  return b.binary("multiply", powers, b.binary("divide", b.splatLike(sum, 1), sum));
}

/** A whole row may be masked, and then it is NaN or even, by the value that stands in. */
function masked(m: Model, scores: Instruction): Instruction {
  const { b, random, scope } = m;
  const sizes = dimensionsOf(scores);
  const [row, column] = [sizes.length - 2, sizes.length - 1];
  const given = (dimensions: number[]) => {
    const flags = arrayOf(
      "pred",
      dimensions.map((i) => sizes[i]),
      () => Number(random.chance(0.7)),
    );
    return b.broadcast(scope.input(flags), sizes, dimensions);
  };
  const kept = random.pick([
    () => b.compare(random.pick(["GE", "GE", "GT"]), b.iota("s32", sizes, row), b.iota("s32", sizes, column)),
    () => {
      const length = b.broadcast(scope.input(arrayOf("s32", [], () => random.int(1, sizes[column]))), sizes, []);
      return b.compare("LT", b.iota("s32", sizes, column), length);
    },
    () => given([row, column]),
    () => given([0, column]),
  ])();
  const floor = b.splatLike(scores, random.pick([Number.NEGATIVE_INFINITY, -1e30, -3.3e38]));
  if (random.chance(0.7)) return b.select(kept, scores, floor);
  return b.binary("add", scores, b.select(kept, b.splatLike(scores, 0), floor));
}

/** softmax(q·kᵀ)·v, with the operands' dimensions in any order, and near misses that a fusion has to leave alone. */
export const attention = motif(MOSTLY_F32, (m) => {
  const { b, random } = m;
  const isLong = !m.scope.forGpu && m.dtype === "f32" && random.chance(0.25);
  const { batch, queries, keys, depth } = isLong ? longSizes(random) : shortSizes(random);
  const width = random.chance(0.7) ? depth : random.pick([1, 5, 12, 33]);

  const all = range(batch.length + 2);
  const [row, column] = all.slice(-2);
  const order = random.pick<number[]>([all, all, all.length === 4 ? [0, 2, 1, 3] : all, random.shuffled(all)]);
  const operand = (sizes: number[], contracting: number, factor = 1): [Instruction, number, number[]] => {
    const stored = m.activations(order.map((i) => [...batch, ...sizes][i]));
    const value = factor === 1 ? stored : m.scaled(stored, factor);
    const places = all.map((i) => order.indexOf(i));
    if (random.chance(0.3)) return [b.transpose(value, places), contracting, all.slice(0, -2)];
    return [value, places[contracting], places.slice(0, -2)];
  };

  const scale = random.pick([1, 1, 4]) / Math.sqrt(depth);
  const scalesFirst = random.chance(0.4);
  let scores = dot(b, operand([queries, depth], column, scalesFirst ? scale : 1), operand([keys, depth], column));
  if (!scalesFirst) scores = m.scaled(scores, scale);
  if (random.chance(0.1)) scores = m.scaled(b.unary("tanh", scores), 3);
  if (random.chance(0.2))
    scores = b.binary("add", scores, b.broadcast(m.learned([queries, keys]), dimensionsOf(scores), [row, column]));
  if (random.chance(0.6)) scores = masked(m, scores);
  const weights = softmax(m, scores, random.chance(0.93) ? column : row);
  const [shares, values] = [[weights, column, all.slice(0, -2)], operand([keys, width], row)] as Parameters<
    typeof dot
  >[1][];
  const mixed = random.chance(0.6) ? dot(b, shares, values) : dot(b, values, shares);
  const result = random.chance(0.5) ? b.transpose(mixed, random.shuffled(all)) : m.activated(mixed);
  return random.chance(0.15) ? [result, weights] : [result];
});
