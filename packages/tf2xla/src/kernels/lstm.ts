import type { XlaOp } from "@hloom/hlo";
import {
  add,
  clamp,
  convertElementType,
  dynamicUpdateSlice,
  logistic,
  lt,
  mul,
  select,
  tanh,
  zero,
} from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernelContext } from "./context.js";
import { rounded } from "./lib/adapters.js";
import { concat, filled, part, positions, stack, widened } from "./lib/arrays.js";
import { checkDimensions, checkRange, checkRank, type Kernels, tabulate } from "./lib/checks.js";
import { gatherAlong } from "./lib/indexing.js";
import { forEachIndex } from "./lib/loops.js";
import { matrixProduct } from "./matmul.js";

/** `driven` is what the input and the bias give to the gates. `weights` are the recurrent ones, then the peepholes. */
function operandsOf(context: XlaOpKernelContext, rank: number) {
  const [x, cs, h, w, b, ...peepholes] = ["x", "cs_prev", "h_prev", "w", "b", "wci", "wcf", "wco"].map((name) =>
    widened(context.input(name)),
  );
  checkRank("x", x, rank);
  checkRank("cs_prev", cs, 2);
  const [[batch, inputs], [, cells]] = [x.dimensions.slice(-2), cs.dimensions];
  for (const name of ["cs_prev", "h_prev"]) checkDimensions(name, context.inputShape(name), [batch, cells]);
  for (const name of ["wci", "wcf", "wco"]) checkDimensions(name, context.inputShape(name), [cells]);
  checkDimensions("w", w.dimensions, [inputs + cells, 4 * cells]);
  checkDimensions("b", b.dimensions, [4 * cells]);
  const driven = add(matrixProduct(x, part(w, 0, 0, inputs)), b, [rank - 1]);
  return { driven, cs, h, weights: [part(w, 0, inputs, inputs + cells), ...peepholes] };
}

/** One step, for any leading axes. The results are in the order of the ops' outputs. */
function cell(context: XlaOpKernelContext, driven: XlaOp, csBefore: XlaOp, hBefore: XlaOp, weights: XlaOp[]): XlaOp[] {
  const [recurrent, wci, wcf, wco] = weights;
  const [gates, axis] = [add(driven, matrixProduct(hBefore, recurrent)), driven.rank - 1];
  const [layout, cells] = [context.opType === "BlockLSTMV2" ? "ifco" : "icfo", csBefore.dimensions[axis]];
  const gate = (name: string) => part(gates, axis, layout.indexOf(name) * cells, (layout.indexOf(name) + 1) * cells);
  const peeping = (x: XlaOp, state: XlaOp, peephole: XlaOp) =>
    logistic(context.boolAttr("use_peephole") ? add(x, mul(state, peephole, [axis])) : x);
  const i = peeping(gate("i"), csBefore, wci);
  const f = peeping(
    add(gate("f"), context.hasAttr("forget_bias") ? context.floatAttr("forget_bias") : 0),
    csBefore,
    wcf,
  );
  const ci = tanh(gate("c"));
  const [unclipped, limit] = [add(mul(i, ci), mul(f, csBefore)), context.floatAttr("cell_clip")];
  const cs = limit > 0 ? clamp(-limit, unclipped, limit) : unclipped;
  const [o, co] = [peeping(gate("o"), cs, wco), tanh(cs)];
  return [i, cs, f, o, ci, co, mul(o, co)];
}

const blockLstm = rounded((context) => {
  const { driven, cs, h, weights } = operandsOf(context, 3);
  const [{ builder }, [steps]] = [context, driven.dimensions];
  checkRank("seq_len_max", context.input("seq_len_max"), 0);
  const length = context.tryConstantInput("seq_len_max")
    ? checkRange("seq_len_max", context.constantInputAsInt("seq_len_max"), 0, steps)
    : steps;
  const blank = filled(builder, cs.dtype, [steps, ...cs.dimensions], 0);
  if (length === 0 || elementCount(blank.dimensions) === 0) return tabulate(context.numOutputs, () => blank);

  const [allCs, allH] = forEachIndex("lstm", length, [blank, blank, cs, h, driven, ...weights], (t, state) => {
    const [csSoFar, hSoFar, csBefore, hBefore, allDriven, ...fixed] = state;
    const [, csNow, , , , , hNow] = cell(context, gatherAlong(allDriven, t, 0), csBefore, hBefore, fixed);
    const origin = zero(t.builder, "s32");
    const record = (all: XlaOp, now: XlaOp) => dynamicUpdateSlice(all, stack([now], 0), [t, origin, origin]);
    return [record(csSoFar, csNow), record(hSoFar, hNow), csNow, hNow, allDriven, ...fixed];
  });
  // Only a gradient reads the gates, so they are worked out again outside the loop, where they cost nothing if unread.
  const before = (first: XlaOp, all: XlaOp) => concat([stack([first], 0), part(all, 0, 0, steps - 1)], 0);
  const outputs = cell(context, driven, before(cs, allCs), before(h, allH), weights).with(1, allCs).with(6, allH);
  const reached = lt(positions(builder, blank.dimensions, 0), convertElementType(context.input("seq_len_max"), "s32"));
  return outputs.map((output) => select(reached, output, 0));
});

export const lstmKernels: Kernels = {
  BlockLSTM: blockLstm,
  BlockLSTMV2: blockLstm,
  LSTMBlockCell: rounded((context) => {
    const { driven, cs, h, weights } = operandsOf(context, 2);
    return cell(context, driven, cs, h, weights);
  }),
};
