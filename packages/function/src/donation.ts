import { inputAliases } from "@hloom/client";
import type { HloModule, InputOutputAlias } from "@hloom/hlo";
import { formatShape, leafShapes } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";

/** Pairs each input of `donate`, in the program's order, with the first free output of its shape, as JAX does. */
export function withDonation(module: HloModule, donate: readonly number[] = []): HloModule {
  if (donate.length === 0) return module;
  const { entry, inputOutputAlias: own } = module;
  const takenOutputs = new Set(own.map(({ outputIndex }) => `${outputIndex}`));
  /** By shape, the first last. */
  const free = new Map<string, InputOutputAlias["outputIndex"][]>();
  for (const { index, shape } of leafShapes(entry.root.shape).toReversed()) {
    const key = `${shape.dtype}[${shape.dimensions}]`;
    if (!free.has(key)) free.set(key, []);
    if (!takenOutputs.has(`${index}`)) free.get(key)?.push(index);
  }
  const wanted = new Set(donate);
  const aliases = inputAliases(module);
  const inputs = entry
    .parameters()
    .flatMap(({ name, number, shape }) => leafShapes(shape).map((leaf) => ({ name, number, ...leaf })));
  const added = inputs.flatMap(({ name, number, index, shape }, position): InputOutputAlias[] => {
    if (!wanted.has(position) || aliases[position]) return [];
    const outputIndex = free.get(`${shape.dtype}[${shape.dimensions}]`)?.pop();
    if (outputIndex) return [{ outputIndex, parameterNumber: number, parameterIndex: index, kind: "may-alias" }];
    throw invalidArgument(
      `donate: input ${position} (${name}) needs an output of ${formatShape(shape)} to take its memory, and none is left. Leave it out of donate.`,
    );
  });
  return { ...module, inputOutputAlias: [...own, ...added] };
}
