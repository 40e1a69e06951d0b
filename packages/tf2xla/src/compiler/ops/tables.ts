// Lookup tables of numbers. Their contents are saved values, like a variable's, with the keys sorted.
import { XlaOp } from "@hloom/hlo";
import { constantR0, eq, lt, select } from "@hloom/hlo/ops";
import { HloomError } from "@hloom/status";
import { broadcastTo, spread } from "../../kernels/lib/broadcasting.js";
import { mismatch, range } from "../../kernels/lib/checks.js";
import { gatherAlong } from "../../kernels/lib/indexing.js";
import { searchSorted } from "../../kernels/searching.js";
import type { CoreKernel, NodeContext } from "../node-context.js";

/** What the keys and the values of a table go by among the saved values. */
export const tableParts = (table: string): string[] => [`${table}:keys`, `${table}:values`];

function contents(context: NodeContext): XlaOp[] {
  const { name } = context.resource(0);
  const parts = tableParts(name).map((part) => context.compilation.savedValue(part));
  if (parts.every((part) => part instanceof XlaOp)) return parts;
  throw new HloomError(
    "FAILED_PRECONDITION",
    `the table ${name} has no contents. It needs numbers for keys and values, from constants or variables and not from a file`,
  );
}

const find: CoreKernel = (context) => {
  const [wanted, fallback] = [context.input("keys"), context.input("default_value")];
  const [keys, values] = contents(context);
  if (keys.dtype !== wanted.dtype) throw mismatch("the keys", keys.dtype, wanted.dtype);
  const missing = broadcastTo(fallback, [...wanted.dimensions, ...values.dimensions.slice(1)]);
  if (keys.dimensions[0] === 0) return missing;
  const places = searchSorted(keys, wanted, lt);
  const isFound = eq(gatherAlong(keys, places, 0), wanted);
  const valueAxes = range(missing.rank - wanted.rank, wanted.rank);
  return select(spread(isFound, missing, valueAxes), gatherAlong(values, places, 0), missing);
};

const handle: CoreKernel = ({ compilation, node }) => compilation.variable(node);

export const TABLE_KERNELS: Readonly<Record<string, CoreKernel>> = {
  HashTableV2: handle,
  MutableHashTableV2: handle,
  LookupTableFindV2: find,
  LookupTableSizeV2: (context) => constantR0(context.builder, "s64", contents(context)[0].dimensions[0]),
};
