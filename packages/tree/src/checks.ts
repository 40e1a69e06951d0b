// Reads the errors of `jax.experimental.checkify` among a function's results. It is loaded only where there are such.
import type { DeviceArray } from "@hloom/runtime";
import { elementCount, type HostArray, storageLength } from "@hloom/shape";
import { formatMessage } from "@hloom/shape/format-message";
import type { ArraySpec } from "./array-spec.js";
import { isDeviceArray } from "./convert.js";
import { parsePath } from "./paths.js";

/** Each array is given by its position among the outputs. */
interface Check {
  readonly failed: number;
  /** Of those that failed, the one with the lowest code came first. */
  readonly code?: number;
  readonly values: readonly number[];
  describe(values: readonly HostArray[]): string;
}

/** JAX's `Error` is three dicts by the kind of error: whether it happened, its code, and its values. */
const OF_JAX = /^(.*)\[0\](\[ErrorEffect\(error_type=<class '[\w.]*?(\w+)'>.*\)\])$/;
/** hloom's Python package gives a list under each message: whether it happened, and its values. */
const WITH_MESSAGE = /^checkify(?: \d+)?: (.*)$/s;

const KINDS: Readonly<Record<string, string>> = {
  DivisionByZeroError: "division by zero",
  FailedCheckError: "a checkify.check is false",
  NaNError: "an op made a NaN",
  OOBError: "an index is out of bounds; the index, the axis and its size are",
};

function findChecks(outputs: readonly ArraySpec[]): Check[] {
  const under = (start: string) => [...outputs.keys()].filter((i) => outputs[i].name.startsWith(start));
  return outputs.flatMap(({ name, dtype }, failed): Check[] => {
    if (dtype !== "pred") return [];
    const [, error, effect, kind] = OF_JAX.exec(name) ?? [];
    if (kind) {
      const describe = (values: readonly HostArray[]) =>
        `${KINDS[kind] ?? kind}${values.map((value) => formatMessage(" ({0})", [value])).join("")}. ` +
        "An export by hloom.export keeps the message.";
      return [{ failed, code: under(`${error}[1]${effect}`)[0], values: under(`${error}[2]${effect}`), describe }];
    }
    const [key, position] = parsePath(name)?.slice(-2) ?? [];
    const template = position === 0 ? WITH_MESSAGE.exec(`${key}`)?.[1] : undefined;
    if (template === undefined) return [];
    const values = under(name.slice(0, -"[0]".length)).slice(1);
    return [{ failed, values, describe: (arrays) => formatMessage(template, arrays) }];
  });
}

/** Under `vmap`, the flags have a batch's shape, and so do the first dimensions of the rest. */
function elementOf({ dtype, shape, data }: HostArray, batch: readonly number[], index: number): HostArray {
  const inner = shape.slice(batch.length);
  const length = storageLength(dtype, inner);
  return { dtype, shape: inner, data: data.subarray(index * length, (index + 1) * length) };
}

/** Gives the function from the flat results of a run to the message of the first check that failed, if one did. */
export function checkReader(
  outputs: readonly ArraySpec[],
): (results: readonly (HostArray | DeviceArray)[]) => Promise<string | undefined> {
  const checks = findChecks(outputs);
  return async (results) => {
    const read = async (i: number) => (isDeviceArray(results[i]) ? results[i].read() : results[i]);
    const outcomes = await Promise.all(
      checks.map(async (check) => {
        const { shape, data } = await read(check.failed);
        const index = data.findIndex(Boolean);
        const code = index < 0 || check.code === undefined ? 0 : Number((await read(check.code)).data[index]);
        return { check, shape, index, code };
      }),
    );
    const [first] = outcomes.filter(({ index }) => index >= 0).sort((a, b) => a.index - b.index || a.code - b.code);
    if (!first) return undefined;
    const { check, shape, index } = first;
    const values = (await Promise.all(check.values.map(read))).map((array) => elementOf(array, shape, index));
    const place = shape.map((size, axis) => Math.floor(index / elementCount(shape.slice(axis + 1))) % size);
    return `A check failed${shape.length > 0 ? ` at mapped index ${place.join(", ")}` : ""}: ${check.describe(values)}`;
  };
}
