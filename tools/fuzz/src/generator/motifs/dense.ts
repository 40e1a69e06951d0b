import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { range } from "../random.js";
import { softmax } from "./attention.js";
import { dot, MOSTLY_F32, Model, motif } from "./model.js";

const width = ({ random }: Model): number => random.pick([8, 16, 17, 32, 33, 48, 64, 67, 130]);

function dense(m: Model, x: Instruction): Instruction {
  const { b, random } = m;
  const last = dimensionsOf(x).length - 1;
  const contracting = random.pick([0, 0, 1]);
  const sizes = [width(m)].toSpliced(contracting, 0, dimensionsOf(x)[last]);
  let y = dot(b, [x, last], [m.weights(sizes, 1 - contracting), contracting]);
  if (random.chance(0.5)) y = b.binary("add", y, m.along(y, last));
  // Only a scale along the outputs can go into the weights.
  if (random.chance(0.4)) y = b.binary("multiply", y, m.along(y, random.pick([last, last, 0]), 1.5));
  return m.activated(random.chance(0.2) ? m.scaled(y, -0.7) : y);
}

/** A layer norm or an RMS norm. The noise keeps the variance away from 0, where rounding would be magnified. */
function normalized(m: Model, input: Instruction): Instruction {
  const { b, random } = m;
  const sizes = dimensionsOf(input);
  const last = sizes.length - 1;
  const x = b.binary("add", input, m.noise(sizes));
  const mean = (value: Instruction) => m.scaled(m.folded("add", value, last), 1 / sizes[last]);
  const square = (value: Instruction) => b.binary("multiply", value, value);
  const centre = random.chance(0.75) ? mean(x) : b.splatLike(x, 0);
  const centred = b.binary("subtract", x, centre);
  const variance = random.chance(0.5) ? mean(square(centred)) : b.binary("subtract", mean(square(x)), square(centre));
  const y = b.binary("multiply", centred, b.unary("rsqrt", b.binary("add", variance, b.splatLike(x, 1e-3))));
  return b.binary("add", b.binary("multiply", y, m.along(y, last, 0.5, 1)), m.along(y, last));
}

export const denseLayers = motif(MOSTLY_F32, (m) => {
  const { random } = m;
  const rows = random.pick([[1], [1], [3], [8], [21], [64], [2, 5], [3, 16]]);
  let x = m.activations([...rows, width(m)]);
  for (let layers = random.int(1, 3); layers > 0; layers--) x = random.pick([dense, dense, normalized])(m, x);
  return [random.chance(0.2) ? softmax(m, x, rows.length) : x];
});

/** A scan with an LSTM's cell: invariant weights, a slice of the inputs on each trip, and stacked outputs. */
export const recurrence = motif(["f32"], (m) => {
  const { b, random, scope, dtype } = m;
  const [steps, batch, inputs, units] = [
    random.int(1, 5),
    random.pick([1, 1, 3, 8]),
    random.pick([5, 16]),
    random.pick([4, 9, 16, 32]),
  ];
  const state = b.tuple([
    b.splat("s32", [], 0),
    ...range(2).map(() => (random.chance(0.5) ? m.noise([batch, units]) : b.splat(dtype, [batch, units], 0))),
    b.splat(dtype, [steps, batch, units], 0),
    m.activations([steps, batch, inputs]),
    m.weights([inputs, 4 * units], 1),
    m.weights([units, 4 * units], 1),
    m.learned([4 * units]),
  ]);

  const test = scope.inner().b;
  const done = test.getTupleElement(test.parameter(0, state.shape), 0);
  const condition = test.build("condition", test.compare("LT", done, test.splatLike(done, steps)));

  const cell = new Model(scope.inner(), dtype);
  const c = cell.b;
  const [trip, hidden, memory, stacked, ...invariants] = cell.scope.elementsOf(c.parameter(0, state.shape));
  const [sequence, fromInput, fromHidden, bias] = invariants;
  const zero = c.splatLike(trip, 0);
  const at = [random.chance(0.7) ? trip : c.binary("subtract", c.splatLike(trip, steps - 1), trip), zero, zero];
  const x = c.reshape(c.add({ opcode: "dynamic-slice", dynamicSliceSizes: [1, batch, inputs] }, [sequence, ...at]), [
    batch,
    inputs,
  ]);
  const sums = random.chance(0.5)
    ? c.binary("add", dot(c, [x, 1], [fromInput, 0]), dot(c, [hidden, 1], [fromHidden, 0]))
    : dot(c, [c.concatenate([x, hidden], 1), 1], [c.concatenate([fromInput, fromHidden], 0), 0]);
  const gates = c.binary("add", sums, c.broadcast(bias, [batch, 4 * units], [1]));
  const [write, keep, candidate, show] = range(4).map((i) =>
    c.unary(i === 2 ? "tanh" : "logistic", c.sliceInDimension(gates, 1, i * units, (i + 1) * units)),
  );
  const kept = c.binary("add", c.binary("multiply", keep, memory), c.binary("multiply", write, candidate));
  const shown = c.binary("multiply", show, c.unary("tanh", kept));
  const outputs = c.add({ opcode: "dynamic-update-slice" }, [stacked, c.reshape(shown, [1, batch, units]), ...at]);
  const body = c.build(
    "cell",
    c.tuple([c.binary("add", trip, c.splatLike(trip, 1)), shown, kept, outputs, ...invariants]),
  );

  return scope.elementsOf(b.add({ opcode: "while", condition, body }, [state])).slice(random.int(1, 3), 4);
});
