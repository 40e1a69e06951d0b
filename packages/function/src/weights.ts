// Turns the options that go by name into those that go by position. It is loaded only when there are such.
import { readArrays } from "@hloom/array-io";
import { readUrl } from "@hloom/array-io/url";
import { byteWidth, type DType } from "@hloom/shape";
import { withContext } from "@hloom/status";
import type { ArraySpec } from "@hloom/tree";
import { donatedBy, placeWeights, weightFinder } from "@hloom/tree/weights";
import type { BindOptions } from "./options.js";

async function readWeights(
  inputs: readonly ArraySpec[],
  { weights, signal, onProgress }: BindOptions,
): Promise<unknown> {
  const source = weights instanceof URL ? await readUrl(weights, { signal, onProgress }) : weights;
  const view = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (!ArrayBuffer.isView(view)) return view;
  const find = weightFinder(inputs);
  // numpy saves float8 and the narrow integers as anonymous bytes.
  const dtypeOf = (name: string): DType => {
    const dtype = inputs[find(name)[0]]?.dtype;
    return dtype && byteWidth(dtype) === 1 ? dtype : "f8e4m3fn";
  };
  try {
    return readArrays(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), { dtypeOf });
  } catch (error) {
    throw withContext(weights instanceof URL ? `The weights at ${weights}` : "weights", error);
  }
}

export async function resolveNames(
  inputs: readonly ArraySpec[],
  options: BindOptions,
): Promise<Pick<BindOptions, "constants" | "donate">> {
  const donate = options.donate?.flatMap((one) => (typeof one === "string" ? donatedBy(one, inputs) : one));
  if (options.weights === undefined) return { constants: options.constants, donate };
  return { constants: placeWeights(inputs, await readWeights(inputs, options), options.constants), donate };
}
