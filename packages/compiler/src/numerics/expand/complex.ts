/** Complex triangles as real ones of twice the order, in which each element is the block [[re, -im], [im, re]]. */
import type { Term } from "@hloom/hlo";
import { stack } from "../../expanders/arrays.js";
import type { Solve } from "../routine.js";
import type { Blocked } from "./blocked.js";
import type { Matrices } from "./matrices.js";

const partsOf = (z: Matrices): Term[] => [z.term.apply("real"), z.term.apply("imag")];

const conjugate = (z: Matrices): Matrices => {
  const [re, im] = partsOf(z);
  return z.wrap(re.combine("complex", im.negated()));
};

/** The rows of two matrices in turn, or their columns. */
function interleaved(like: Matrices, parts: readonly Term[], along: "rows" | "columns"): Term {
  const { builder, batch } = like;
  const [dimension, { dimensions }] = [batch.length + Number(along === "columns"), parts[0]];
  const stacked = stack(
    builder,
    parts.map(({ instruction }) => instruction),
    dimension + 1,
  );
  return parts[0].wrap(builder.reshape(stacked, dimensions.with(dimension, 2 * dimensions[dimension])));
}

function embedded(z: Matrices): Matrices {
  const [re, im] = partsOf(z);
  const rows = [interleaved(z, [re, im.negated()], "columns"), interleaved(z, [im, re], "columns")];
  return z.wrap(interleaved(z, rows, "rows"));
}

/** The complex numbers whose parts are in alternate rows, of every column or every other one. */
function fromAlternateRows(x: Matrices, columnStride: number): Matrices {
  const { builder, batch, value, term } = x;
  const [re, im] = [0, 1].map((row) =>
    builder.slice(value, [...batch.map(() => 0), row, 0], term.dimensions, [...batch.map(() => 1), 2, columnStride]),
  );
  return x.wrap(builder.binary("complex", re, im));
}

/** The factor of the real matrix is the complex factor, embedded. */
export function complexCholesky(blocked: Blocked, a: Matrices, lower: boolean): { factor: Matrices; info: Term } {
  const given = lower ? a : a.transposed();
  const [re, im] = partsOf(given);
  const hermitian = given.wrap(re.combine("complex", given.wrap(im).unlessRowIs("EQ", 0).term));
  const { factor, info } = blocked.cholesky(embedded(hermitian), true);
  const whole = fromAlternateRows(factor, 2).unlessRowIs("LT", given);
  return { factor: lower ? whole : whole.transposed(), info: info.plus(1).over(2) };
}

/** Once each row is divided by its diagonal element, the blocks on the diagonal are identities, and the real matrix is a triangle too. */
export function complexSolve(blocked: Blocked, a: Matrices, b: Matrices, how: Solve, isAdjoint: boolean): Matrices {
  // x op(a) = b is op(a)ᵀ xᵀ = bᵀ.
  const isTransposed = how.transposed === how.left;
  const plain = isAdjoint ? conjugate(a) : a;
  const [triangle, sides] = [isTransposed ? plain.transposed() : plain, how.left ? b : b.transposed()];
  const scales = how.unitDiagonal ? undefined : triangle.diagonal().reciprocal().instruction;
  const [unit, scaled] = [triangle, sides].map((z) => (scales ? z.rowsScaledBy(scales) : z));
  const real = { left: true, lower: how.lower !== isTransposed, transposed: false, unitDiagonal: true };
  const x = blocked.solve(
    embedded(unit.unlessRowIs("EQ", 0)),
    b.wrap(interleaved(scaled, partsOf(scaled), "rows")),
    real,
  );
  return how.left ? fromAlternateRows(x, 1) : fromAlternateRows(x, 1).transposed();
}
