import type { XlaOp } from "@hloom/hlo";
import { broadcastInDim, dotGeneral, eq, reshape, select, transpose } from "@hloom/hlo/ops";
import { positions } from "./lib/arrays.js";
import { axesExcept, type Kernels, mismatch, pick, range, tabulate } from "./lib/checks.js";
import { sum } from "./lib/monoids.js";

/** An array with a label for each axis. An axis of the ellipsis is labelled by its distance from the ellipsis's end. */
interface Labelled {
  readonly op: XlaOp;
  readonly labels: readonly string[];
}

const ELLIPSIS = "...";
const isBroadcast = (label: string): boolean => label.startsWith(ELLIPSIS);
const distinct = (labels: readonly string[]): string[] => [...new Set(labels)];
const axesOf = (labels: readonly string[], wanted: readonly string[]): number[] =>
  wanted.map((label) => labels.indexOf(label));

function labelsOf(subscripts: string, ellipsisRank: number): string[] {
  const [before, after, ...more] = subscripts.split(ELLIPSIS);
  if (more.length > 0 || `${before}${after}`.includes("."))
    throw mismatch("subscripts", "letters and at most one ellipsis", subscripts);
  if (after === undefined) return [...before];
  return [...before, ...tabulate(Math.max(ellipsisRank, 0), (i) => `${ELLIPSIS}${ellipsisRank - i}`), ...after];
}

/** Zero wherever two axes with one label have different indices. */
function onDiagonals(op: XlaOp, labels: readonly string[]): XlaOp {
  return labels.reduce((x, label, axis) => {
    const first = labels.indexOf(label);
    if (first === axis) return x;
    return select(eq(positions(x.builder, x.dimensions, first), positions(x.builder, x.dimensions, axis)), x, 0);
  }, op);
}

/** Takes the diagonal of repeated labels, and sums over the labels that are not `needed`. */
function simplified({ op, labels }: Labelled, needed: readonly string[]): Labelled {
  const kept = distinct(labels).filter((label) => needed.includes(label));
  return { op: sum(onDiagonals(op, labels), axesExcept(labels.length, axesOf(labels, kept))), labels: kept };
}

function contracted(x: Labelled, y: Labelled, output: readonly string[]): Labelled {
  const shared = x.labels.filter((label) => y.labels.includes(label));
  const batch = shared.filter((label) => output.includes(label));
  const summed = shared.filter((label) => !output.includes(label));
  const op = dotGeneral(x.op, y.op, {
    lhsBatchDims: axesOf(x.labels, batch),
    rhsBatchDims: axesOf(y.labels, batch),
    lhsContractingDims: axesOf(x.labels, summed),
    rhsContractingDims: axesOf(y.labels, summed),
  });
  return { op, labels: [...batch, ...[...x.labels, ...y.labels].filter((label) => !shared.includes(label))] };
}

function sizesOf(operands: readonly Labelled[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const { op, labels } of operands) {
    for (const [axis, label] of labels.entries()) {
      const [size, known] = [op.dimensions[axis], sizes.get(label)];
      if (known === undefined || (isBroadcast(label) && known === 1)) sizes.set(label, size);
      else if (size !== known && !(isBroadcast(label) && size === 1))
        throw mismatch(`each axis labelled ${label}`, `of size ${known}`, size);
    }
  }
  return sizes;
}

function einsum(equation: string, inputs: readonly XlaOp[]): XlaOp {
  const [left, right, ...more] = equation.replaceAll(" ", "").split("->");
  const terms = left.split(",");
  if (right === undefined || more.length > 0 || terms.length !== inputs.length || inputs.length > 2) {
    throw mismatch(
      "the equation",
      `the subscripts of ${Math.min(inputs.length, 2)} inputs, "->" and those of the output`,
      JSON.stringify(equation),
    );
  }
  const given = inputs.map((op, i): Labelled => {
    const labels = labelsOf(terms[i], op.rank - terms[i].replace(ELLIPSIS, "").length);
    if (labels.length !== op.rank)
      throw mismatch(`input ${i}`, `an array that fits ${terms[i]}`, `shape [${op.dimensions}]`);
    return { op, labels };
  });
  const sizes = sizesOf(given);
  const ellipsisRank = [...sizes.keys()].filter(isBroadcast).length;
  if (ellipsisRank > 0 && !right.includes(ELLIPSIS))
    throw mismatch("the output", "with an ellipsis, like the inputs", JSON.stringify(right));
  const output = labelsOf(right, ellipsisRank);
  const outputSizes = output.map((label) => {
    const size = sizes.get(label);
    if (size === undefined) throw mismatch("each label of the output", "one of an input", label);
    return size;
  });

  // An axis of size 1 that broadcasts is dropped, so the other operand alone carries it.
  const squeezed = given.map(({ op, labels }): Labelled => {
    const axes = range(op.rank).filter((axis) => op.dimensions[axis] === sizes.get(labels[axis]));
    return { op: reshape(op, pick(op.dimensions, axes)), labels: axes.map((axis) => labels[axis]) };
  });
  const [x, y] = squeezed.map((operand, i) => simplified(operand, [...output, ...(squeezed[1 - i]?.labels ?? [])]));
  const { op, labels } = y ? contracted(x, y, output) : x;
  const order = distinct(output);
  return onDiagonals(broadcastInDim(transpose(op, axesOf(labels, order)), outputSizes, axesOf(output, order)), output);
}

export const einsumKernels: Kernels = {
  Einsum: (context) => einsum(context.stringAttr("equation"), context.inputList("inputs")),
  XlaEinsum: (context) => einsum(context.stringAttr("equation"), [context.input(0), context.input(1)]),
};
