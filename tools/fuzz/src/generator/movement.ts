import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { arrayShape, elementCount } from "@hloom/shape";
import { range } from "./random.js";
import { monoidReducer } from "./reductions.js";
import { type Scope, type Step, scalarComputation } from "./scope.js";

/** A step that rearranges one array. */
const moving =
  (minRank: number, move: (s: Scope, x: Instruction, sizes: readonly number[]) => Instruction): Step =>
  (s) => {
    const x = s.any(minRank);
    return s.derived(move(s, x, dimensionsOf(x)), x);
  };

function reshaped({ b, random }: Scope, x: Instruction): Instruction {
  const sizes = dimensionsOf(x);
  let rest = elementCount(sizes);
  const factors = range(random.int(0, 3)).map(() => {
    const factor = random.pick([1, 2, 3, 4, 5, 8, 17, 64, ...sizes].filter((size) => size > 0 && rest % size === 0));
    rest /= factor;
    return factor;
  });
  return b.reshape(x, random.shuffled([...factors, rest]));
}

const transposed = ({ b, random }: Scope, x: Instruction): Instruction =>
  b.transpose(x, random.shuffled(range(dimensionsOf(x).length)));

const reshape = moving(0, reshaped);
const transpose = moving(2, transposed);

/** Reshapes and transposes in turn, whose quotients do not cancel. */
const shuffle = moving(1, (s, x) => range(s.random.int(2, 9)).reduce((value) => transposed(s, reshaped(s, value)), x));

/** Reads an array's memory with other sizes and another layout. */
const bitcast = moving(1, (s, x, sizes) => {
  const laidOut = (dimensions: readonly number[]) =>
    arrayShape(dtypeOf(x), dimensions, { minorToMajor: s.random.shuffled(range(dimensions.length)) });
  const stored = s.b.add({ opcode: "copy" }, [x], laidOut(sizes));
  return s.b.add({ opcode: "bitcast" }, [stored], laidOut(dimensionsOf(reshaped(s, x))));
});

const broadcast = moving(0, (s, x, sizes) => {
  const at = s.random.int(0, sizes.length);
  const size = s.size(s.maxElements / Math.max(elementCount(sizes), 1));
  const mapping = sizes.map((_, i) => (i < at ? i : i + 1));
  return sizes.length < 5 ? s.b.broadcast(x, sizes.toSpliced(at, 0, size), mapping) : x;
});

const slice = moving(1, ({ b, random }, x, sizes) => {
  const starts = sizes.map((size) => random.pick([0, random.int(0, size >> 1)]));
  const limits = sizes.map((size, i) => random.pick([size, size - random.int(0, (size - starts[i]) >> 1)]));
  const strides = sizes.map(() => random.pick([1, 1, 1, 2, 3]));
  return b.slice(x, starts, limits, strides);
});

const reverse = moving(1, ({ b, random }, x, sizes) =>
  b.add({ opcode: "reverse", dimensions: random.subset(range(sizes.length)) }, [x]),
);

const pad: Step = (s) => {
  const { random } = s;
  const x = s.any(1);
  const value = s.shaped(dtypeOf(x), []);
  const padding = dimensionsOf(x).map((size) => {
    if (random.chance(0.4)) return { low: 0, high: 0, interior: 0 };
    const low = random.int(-Math.min(size, 2), 5);
    return { low, high: random.int(-Math.min(size + low, 2), 5), interior: random.pick([0, 0, 0, 1, 2]) };
  });
  const grown = padding.map(({ low, high, interior }, i) => low + high + dimensionsOf(x)[i] * (interior + 1));
  return elementCount(grown) > 200 + 4 * s.maxElements ? [] : s.derived(s.b.pad(x, value, padding), x, value);
};

const concatenate: Step = (s) => {
  const x = s.any(1);
  const sizes = dimensionsOf(x);
  const dimension = s.random.int(0, sizes.length - 1);
  const others = range(s.random.pick([1, 1, 1, 2, 3, 10])).map(() =>
    s.shaped(dtypeOf(x), s.random.chance(0.4) ? sizes : sizes.with(dimension, s.size(sizes[dimension] + 2))),
  );
  return s.derived(s.b.concatenate(s.random.shuffled([x, ...others]), dimension), x, ...others);
};

const windowIn = ({ random }: Scope, sizes: readonly number[]): number[] =>
  sizes.map((size) => Math.min(size, random.pick([1, size, random.int(1, size + 1)])));

function startsIn(s: Scope, sizes: readonly number[]): Instruction[] {
  const dtype = s.indexType();
  return sizes.map((size) => s.indices([], size, dtype));
}

const dynamicSlice = moving(1, (s, x, sizes) =>
  s.b.add({ opcode: "dynamic-slice", dynamicSliceSizes: windowIn(s, sizes) }, [x, ...startsIn(s, sizes)]),
);

/** `x` with a window overwritten. */
export function updated(s: Scope, x: Instruction): Instruction {
  const sizes = dimensionsOf(x);
  const update = s.shaped(dtypeOf(x), windowIn(s, sizes));
  return s.derived(s.b.add({ opcode: "dynamic-update-slice" }, [x, update, ...startsIn(s, sizes)]), x, update);
}

/** What gather and scatter share: windows of an array, at the positions in `indices`. */
function windowsOf(s: Scope, sizes: readonly number[]) {
  const { random } = s;
  const all = range(sizes.length);
  const batching = random.subset(all, 0.15);
  const free = all.filter((i) => !batching.includes(i));
  const collapsed = random.subset(free).filter((i) => sizes[i] > 0);
  const kept = free.filter((i) => !collapsed.includes(i));
  const window = windowIn(s, sizes).map((size, i) => (kept.includes(i) ? size : Math.min(sizes[i], 1)));
  const indexed = random.shuffled(random.subset(free, 0.7));

  const paired = batching.map((i) => sizes[i]);
  // Empty windows still have their indices.
  const room = s.maxElements / elementCount([...window, ...paired].map((size) => size || 1));
  const unordered = [...paired, ...s.sizes(random.int(0, 2), room)];
  const order = random.shuffled(range(unordered.length));
  const batch = order.map((i) => unordered[i]);
  const implicit = indexed.length === 1 && random.chance(0.5);
  const indexVectorDim = implicit ? batch.length : random.int(0, batch.length);
  const indices = s.indices(
    implicit ? batch : batch.toSpliced(indexVectorDim, 0, indexed.length),
    Math.min(sizes[indexed[0]] ?? 1, 100),
  );
  const indexBatching = batching.map((_, i) => order.indexOf(i)).map((i) => (i < indexVectorDim ? i : i + 1));

  const rank = batch.length + kept.length;
  const windowDims = random
    .shuffled(range(rank))
    .slice(0, kept.length)
    .sort((a, b) => a - b);
  const rest = [...batch];
  const resultSizes = range(rank).map((i) => window[kept[windowDims.indexOf(i)]] ?? rest.splice(0, 1)[0]);
  return { batching, collapsed, window, indexed, indexVectorDim, indices, indexBatching, windowDims, resultSizes };
}

const gather = moving(1, (s, x, sizes) => {
  if (sizes.includes(0)) return x;
  const windows = windowsOf(s, sizes);
  return s.b.add(
    {
      opcode: "gather",
      offsetDims: windows.windowDims,
      collapsedSliceDims: windows.collapsed,
      startIndexMap: windows.indexed,
      operandBatchingDims: windows.batching,
      startIndicesBatchingDims: windows.indexBatching,
      indexVectorDim: windows.indexVectorDim,
      sliceSizes: windows.window,
    },
    [x, windows.indices],
  );
});

/** The results of a scatter into `x`, and sometimes into a second array. */
export function scattered(s: Scope, x: Instruction): Instruction[] {
  const targets = s.random.chance(0.2) ? [x, s.shaped(s.dtype(), dimensionsOf(x))] : [x];
  const dtypes = targets.map(dtypeOf);
  const windows = windowsOf(s, dimensionsOf(x));
  // On a GPU, many windows that set one element land in any order.
  const setters =
    s.forGpu && elementCount(windows.resultSizes) > 4096
      ? []
      : [scalarComputation([...dtypes, ...dtypes], (_, args) => args[1])];
  const toApply =
    targets.length > 1
      ? scalarComputation([...dtypes, ...dtypes], (b, [p, , q, r]) => b.tuple([b.binary("maximum", p, q), r]))
      : s.random.pick([monoidReducer(s, dtypes[0]), ...setters]);
  const scatter = s.b.add(
    {
      opcode: "scatter",
      updateWindowDims: windows.windowDims,
      insertedWindowDims: windows.collapsed,
      scatterDimsToOperandDims: windows.indexed,
      inputBatchingDims: windows.batching,
      scatterIndicesBatchingDims: windows.indexBatching,
      indexVectorDim: windows.indexVectorDim,
      toApply,
    },
    [
      ...targets.map((target) => s.tamed(target)),
      windows.indices,
      ...dtypes.map((dtype) => s.tamed(s.shaped(dtype, windows.resultSizes))),
    ],
  );
  return s.elementsOf(scatter);
}

export const MOVEMENT_STEPS = [
  reshape,
  reshape,
  transpose,
  shuffle,
  bitcast,
  broadcast,
  slice,
  reverse,
  pad,
  concatenate,
  dynamicSlice,
  gather,
];
export const UPDATE_STEPS: Step[] = [(s) => updated(s, s.any(1)), (s) => scattered(s, s.any(1))];
