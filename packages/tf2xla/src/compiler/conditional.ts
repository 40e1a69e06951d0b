import { XlaOp } from "@hloom/hlo";
import { getTupleElement, tuple } from "@hloom/hlo/ops";
import { invalidArgument } from "@hloom/status";
import { bindTuple, Region } from "./region.js";
import type { Tracer } from "./tracer.js";
import { unify } from "./unify.js";
import { leavesOf, type Value, zipLeaves } from "./values.js";

/** A `pred` takes the first branch when true. An index out of range takes the last. */
export function traceConditional(
  tracer: Tracer,
  name: string,
  selector: XlaOp,
  branches: readonly (() => Value[])[],
): Value[] {
  const known = tracer.numberOf(selector);
  if (known !== undefined) {
    const index = selector.dtype === "pred" ? 1 - known : known;
    return (branches[index] ?? branches[branches.length - 1])();
  }

  const since = tracer.tick();
  const traces = branches.map((branch) => tracer.speculate(branch));
  const count = traces[0].result.length;
  const uneven = traces.find(({ result }) => result.length !== count);
  if (uneven) throw invalidArgument(`expected ${count} results from each branch, got ${uneven.result.length}`);
  const resources = Array.from(new Set(traces.flatMap(({ writes }) => Array.from(writes.keys()))));
  const rows = traces.map(({ result, writes }) => [
    ...result,
    ...resources.map((resource) => writes.get(resource) ?? resource.value),
  ]);
  const columns = rows[0].map((_, i) =>
    unify(
      tracer,
      rows.map((row) => row[i]),
      `${i < count ? `result ${i}` : resources[i - count].name} of the branches`,
    ),
  );

  // What every branch agrees on stays outside, where it may be a constant or a loop's invariant.
  const results = branches.map((): XlaOp[] => []);
  const slots = columns.map((column) => {
    const leaves = column.map(leavesOf);
    return leaves[0].map((leaf, position) => {
      if (leaves.every((others) => tracer.same(leaf, others[position]))) return undefined;
      for (const [branch, others] of leaves.entries()) results[branch].push(others[position]);
      return results[0].length - 1;
    });
  });
  const cuts = results.map((roots, branch) => {
    const region = new Region(tracer, since, roots, []);
    const operand = tuple(
      tracer,
      region.captures.map((capture) => new XlaOp(tracer, capture)),
    );
    const computation = region.cut(
      `${name}_branch_${branch}`,
      bindTuple(operand.shape, region.captures),
      (builder, copyOf) => builder.tuple(roots.map(({ instruction }) => copyOf(instruction))),
    );
    return { operand, computation };
  });
  const chosen = tracer.addInstruction(
    { opcode: "conditional", branchComputations: cuts.map(({ computation }) => computation) },
    [selector, ...cuts.map(({ operand }) => operand)],
  );
  const merged = columns.map((column, i) =>
    zipLeaves(column, ([leaf], position) => {
      const slot = slots[i][position];
      return slot === undefined ? leaf : getTupleElement(chosen, slot);
    }),
  );
  for (const [i, resource] of resources.entries()) tracer.write(resource, merged[count + i]);
  return merged.slice(0, count);
}
