// JAX gives an integer a cotangent too, of the empty type float0, which a file spells as pred. A caller sees none of those.
import { arrayShape } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import type { Operation } from "./mlir/ir.js";
import { isDynamic } from "./mlir/types.js";
import type { ArgumentSource, Signature } from "./signature.js";

/** For each of the file's inputs and results of a function, its position among those that a caller sees, if it is there. */
export interface Positions {
  readonly inputs: readonly (number | undefined)[];
  readonly outputs: readonly (number | undefined)[];
}

/** Where the arrays of a VJP come from, by their positions in the function that it differentiates. */
export interface VjpOrigins {
  /** Its first inputs are that function's inputs, and the rest are the cotangents of these outputs. */
  readonly cotangents: readonly number[];
  /** Its outputs are the gradients of these inputs. */
  readonly gradients: readonly number[];
}

function positionsOf(isShown: readonly boolean[]): (number | undefined)[] {
  let next = 0;
  return isShown.map((shown) => (shown ? next++ : undefined));
}

export const allPositions = ({ inputs, keptResults }: Signature): Positions => ({
  inputs: [...inputs.keys()],
  outputs: [...keptResults.keys()],
});

/** One with symbolic dimensions stays, because the program reads and checks its shape. */
export function withoutFloat0(
  whole: Signature,
  entry: Operation,
  primal: Positions,
): { signature: Signature; positions: Positions; origins: VjpOrigins } {
  const count = primal.inputs.length;
  if (whole.inputs.length !== count + primal.outputs.length || whole.keptResults.length !== count)
    throw new HloomError("DATA_LOSS", "This jax.export file is damaged: its VJP does not fit its function");
  const returned = entry.regions[0].operations.at(-1)?.operands ?? [];
  const inputs = positionsOf(
    whole.inputs.map(({ dtype, shape }, i) =>
      i < count ? primal.inputs[i] !== undefined : dtype !== "pred" || shape.includes(null),
    ),
  );
  const outputs = positionsOf(
    whole.keptResults.map((result) => {
      const { type } = returned[result];
      return type.kind !== "tensor" || type.element !== "i1" || isDynamic(type);
    }),
  );
  const sources = whole.sources.map((source): ArgumentSource => {
    if (source.kind !== "input") return source;
    const [index, { dtype, shape }] = [inputs[source.index], whole.inputs[source.index]];
    return index === undefined ? { kind: "zeros", shape: arrayShape(dtype, shape as number[]) } : { ...source, index };
  });
  const shown = <T>(items: readonly T[], positions: Positions["inputs"]) =>
    items.filter((_, i) => positions[i] !== undefined);
  return {
    signature: {
      // JAX's names for them say only their positions.
      inputs: shown(whole.inputs, inputs).map(({ dtype, shape }) => ({ dtype, shape })),
      sources,
      keptResults: shown(whole.keptResults, outputs),
      outputNames: shown(whole.outputNames, outputs),
    },
    positions: { inputs, outputs },
    origins: {
      cotangents: shown(primal.outputs, inputs.slice(count)) as number[],
      gradients: shown(primal.inputs, outputs) as number[],
    },
  };
}
