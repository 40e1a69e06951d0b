import { dimensionsOf, dtypeOf, type Op } from "@hloom/hlo";
import { arrayShape, elementCount, TOKEN_SHAPE, tupleShape } from "@hloom/shape";
import { combined } from "./elementwise.js";
import { range } from "./random.js";
import { monoidReducer } from "./reductions.js";
import { arrayOf, type Step } from "./scope.js";

/** A body with a branch in it is applied element by element, which is slow. */
const MAX_BRANCHING_ELEMENTS = 12;

const map: Step = (s) => {
  const x = s.any();
  const [operands, sizes] = [[x, s.like(x)], dimensionsOf(x)];
  const body = s.inner();
  const [p, q] = operands.map((_, i) => body.b.parameter(i, arrayShape(dtypeOf(x))));
  let result = combined(body, combined(body, p, q), p);
  if (elementCount(sizes) <= MAX_BRANCHING_ELEMENTS && s.random.chance(0.5)) {
    const branchComputations = range(2).map(() => {
      const branch = body.inner();
      const value = branch.b.parameter(0, p.shape);
      return branch.b.build("branch", combined(branch, value, value));
    });
    result = body.b.add({ opcode: "conditional", branchComputations }, [body.b.compare("NE", p, q), result, q]);
  }
  const toApply = body.b.build("mapped", body.converted(result, s.dtype()));
  return s.b.add({ opcode: "map", dimensions: range(sizes.length), toApply }, operands);
};

const randomBits: Step = (s) => {
  const { random } = s;
  const algorithm = random.pick(["rng_default", "rng_three_fry", "rng_philox"]);
  const word = () => (random.chance(0.2) ? -1n : (BigInt(random.bits()) << 32n) | BigInt(random.bits()));
  const state = s.input(arrayOf("u64", [algorithm === "rng_three_fry" ? 2 : random.int(2, 3)], word));
  const bits = arrayShape(random.pick(["u32", "u32", "u8", "u16", "u64"]), s.sizes(undefined, 60));
  return s.elementsOf(s.b.add({ opcode: "rng-bit-generator", algorithm }, [state], tupleShape([state.shape, bits])));
};

const iota: Step = (s) => {
  const [dtype, sizes] = [s.dtype(), s.sizes(s.random.int(1, 3), 200)];
  return dtype === "pred" ? [] : s.b.iota(dtype, sizes, s.random.int(0, sizes.length - 1));
};

/** On one device these hand their operand on. */
const handedOn: Step = (s) => {
  const { b, random } = s;
  const x = s.any(1);
  const [replicaGroups, dimensions, toApply] = [[[0]], [0], monoidReducer(s, dtypeOf(x))];
  if (random.chance(0.15))
    return b.add({ opcode: "add-dependency" }, [x, b.add({ opcode: "after-all" }, [], TOKEN_SHAPE)]);
  const op = random.pick<Op>([
    { opcode: "all-reduce", replicaGroups, toApply },
    { opcode: "all-gather", replicaGroups, dimensions },
    { opcode: "all-to-all", replicaGroups, dimensions },
    { opcode: "reduce-scatter", replicaGroups, dimensions, toApply },
    { opcode: "collective-broadcast", replicaGroups },
    { opcode: "collective-permute", sourceTargetPairs: random.pick([[], [[0, 0]]]) },
    { opcode: "custom-call", customCallTarget: "Sharding" },
  ]);
  return b.add(op, [x], x.shape);
};

const query: Step = (s) =>
  s.random.chance(0.5)
    ? s.b.add({ opcode: s.random.pick(["replica-id", "partition-id"]) }, [], arrayShape("u32"))
    : s.b.add({ opcode: "get-dimension-size", dimension: 0 }, [s.any(1)], arrayShape("s32"));

export const RARE_STEPS = [map, map, randomBits, handedOn, handedOn, query, iota];
