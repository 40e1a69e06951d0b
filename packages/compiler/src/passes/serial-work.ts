/** A GPU's driver resets a dispatch that lasts some seconds. These rewrites cut the ops whose work is one long chain. */
import { type Computation, ComputationBuilder, dimensionsOf, dtypeOf, type Instruction, rewrite } from "@hloom/hlo";
import { arrayShape, elementCount, leafShapes } from "@hloom/shape";
import { resultsOf } from "../kernel/graph/expression-graph.js";
import { freeDimensions } from "../kernel/templates/contraction.js";
import { scattersAtomically } from "../kernel/workgroups/plan/scatter.js";
import { monoidOf } from "../monoid.js";

/** The updates that one thread makes in a dispatch. Each waits for memory, for about a microsecond. */
const MAX_SERIAL_UPDATES = 2 ** 15;
/** A longer fold of fewer results goes in two stages, of which the first has a workgroup for each block. */
const MAX_FOLD = 2 ** 16;
const MANY_RESULTS = 128;
const FOLD_BLOCK = 2 ** 12;

const elementsOf = (builder: ComputationBuilder, value: Instruction): Instruction[] =>
  value.shape.kind === "tuple" ? leafShapes(value.shape).map((_, i) => builder.getTupleElement(value, i)) : [value];

/** `reducer` with one more operand, which tells whether the others hold anything. So nothing is its identity. */
function withPresence(reducer: Computation): Computation {
  const builder = new ComputationBuilder();
  const shapes = [...resultsOf(reducer).map(({ shape }) => shape), arrayShape("pred")];
  const [earlier, later] = [0, shapes.length].map((first) =>
    shapes.map((shape, i) => builder.parameter(first + i, shape)),
  );
  const [hasEarlier, hasLater] = [earlier, later].flatMap((values) => values.splice(-1));
  const result = builder.inline(reducer, [...earlier, ...later]);
  const merged = (result.opcode === "tuple" ? result.operands : [result]).map((both, i) =>
    builder.select(hasEarlier, builder.select(hasLater, both, earlier[i]), later[i]),
  );
  return builder.build(reducer.name, builder.tuple([...merged, builder.binary("or", hasEarlier, hasLater)]));
}

/** Keeps the order of the elements, and takes the initial value once. */
function foldInStages(op: Instruction<"reduce">, builder: ComputationBuilder): Instruction | undefined {
  const [inputs, initial] = [op.operands.slice(0, op.operands.length / 2), op.operands.slice(op.operands.length / 2)];
  const sizes = dimensionsOf(inputs[0]);
  const kept = freeDimensions(sizes.length, op.dimensions);
  const [results, length] = [kept.map((i) => sizes[i]), elementCount(op.dimensions.map((i) => sizes[i]))];
  if (monoidOf(op.toApply) || length <= MAX_FOLD || elementCount(results) >= MANY_RESULTS) return undefined;
  const blocks = Math.ceil(length / FOLD_BLOCK);
  const starts = [...initial, builder.splat("pred", [], false)];
  const padding = [...kept.map(() => 0), blocks * FOLD_BLOCK - length].map((high) => ({ low: 0, high, interior: 0 }));
  const inBlocks = [...inputs, builder.splat("pred", sizes, true)].map((input, i) => {
    const lines = builder.reshape(builder.transpose(input, [...kept, ...freeDimensions(sizes.length, kept)]), [
      ...results,
      length,
    ]);
    return builder.reshape(builder.pad(lines, starts[i], padding), [...results, blocks, FOLD_BLOCK]);
  });
  const partial = builder.add({ opcode: "reduce", dimensions: [kept.length + 1], toApply: withPresence(op.toApply) }, [
    ...inBlocks,
    ...starts,
  ]);
  const partials = inputs.map((_, i) => builder.getTupleElement(partial, i));
  return builder.add({ opcode: "reduce", dimensions: [kept.length], toApply: op.toApply }, [...partials, ...initial]);
}

/** Splits the long reductions that the reduction rewriter leaves, since their reducer has no known identity: an argmax, say. */
export const splitOrderedFolds = (computation: Computation): boolean =>
  rewrite(computation, (op, builder) => (op.opcode === "reduce" ? foldInStages(op, builder) : undefined));

function scatterInPieces(op: Instruction<"scatter">, outer: ComputationBuilder): Instruction | undefined {
  const count = (op.operands.length - 1) / 2;
  const [indices, updates] = op.operands.slice(count).map(dimensionsOf);
  const [ofIndices, ofUpdates] = [
    freeDimensions(indices.length, [op.indexVectorDim]),
    freeDimensions(updates.length, op.updateWindowDims),
  ];
  const windows = elementCount(ofUpdates.map((i) => updates[i]));
  const [axis] = [...ofIndices.keys()]
    .filter((i) => !op.scatterIndicesBatchingDims.includes(ofIndices[i]))
    .sort((a, b) => indices[ofIndices[b]] - indices[ofIndices[a]]);
  if (op.uniqueIndices || windows <= MAX_SERIAL_UPDATES || axis === undefined) return undefined;
  if (scattersAtomically(op, op.operands.slice(0, count).map(dtypeOf), windows)) return undefined;
  const length = indices[ofIndices[axis]];
  const piece = Math.ceil((MAX_SERIAL_UPDATES * length) / windows);

  /** The scatter of `size` windows from `start`, with its operands in the order of `op`'s. */
  const part = (
    builder: ComputationBuilder,
    operands: readonly Instruction[],
    start: Instruction,
    size: number,
  ): Instruction => {
    const sources = operands.slice(count).map((source, i) => {
      const dimension = (i === 0 ? ofIndices : ofUpdates)[axis];
      const starts = dimensionsOf(source).map((_, d) => (d === dimension ? start : builder.splat("s32", [], 0)));
      return builder.add({ opcode: "dynamic-slice", dynamicSliceSizes: dimensionsOf(source).with(dimension, size) }, [
        source,
        ...starts,
      ]);
    });
    return builder.append({ ...op, operands: [...operands.slice(0, count), ...sources] });
  };
  const whole = length - (length % piece);
  const state = outer.tuple([outer.splat("s32", [], 0), ...op.operands]);
  const [test, trip] = [new ComputationBuilder(), new ComputationBuilder()];
  const reached = test.getTupleElement(test.parameter(0, state.shape), 0);
  const condition = test.build(
    `${op.name}.condition`,
    test.add({ opcode: "compare", direction: "LT" }, [reached, test.splat("s32", [], whole)]),
  );
  const [start, ...operands] = elementsOf(trip, trip.parameter(0, state.shape));
  const next = [
    trip.binary("add", start, trip.splat("s32", [], piece)),
    ...elementsOf(trip, part(trip, operands, start, piece)),
  ];
  const body = trip.build(`${op.name}.body`, trip.tuple([...next, ...operands.slice(count)]));
  const [end, ...after] = elementsOf(outer, outer.add({ opcode: "while", condition, body }, [state]));
  if (whole < length) return part(outer, after, end, length - whole);
  return op.shape.kind === "tuple" ? outer.tuple(after.slice(0, count)) : after[0];
}

/** A long scatter that cannot be atomic becomes a loop, each of whose trips is a dispatch. It takes any row-major HLO. */
export const cutSerialScatters = (computation: Computation): boolean =>
  rewrite(computation, (op, builder) => (op.opcode === "scatter" ? scatterInPieces(op, builder) : undefined));
