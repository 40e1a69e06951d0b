import { type ArraySpec, formatSpec } from "@hloom/tree";
import { abridge } from "./abridge.js";

/** HLO writes `params['w']` as `params__w__.1`, so only the letters and digits of a name can be compared. */
const wordsOf = (name: string): string[] => name.match(/[\p{L}\p{N}]+/gu) ?? [];
/** HLO numbers its names, and TensorFlow calls the first output of the node `x` `x:0`. */
const withoutSerialNumber = (name: string): string => name.replace(/\.\d+(?=$|\{)|:0$/, "");

/** A key that several parameters share names none of them. */
function indexBy(parameters: readonly ArraySpec[], keysOf: (name: string) => string[]) {
  const indices = new Map<string, number | undefined>();
  for (const [index, { name }] of parameters.entries()) {
    for (const key of keysOf(name)) indices.set(key, indices.has(key) ? undefined : index);
  }
  return indices;
}

/**
 * Gives a function from a user's name to the one parameter that it means: `x` is `x.1`, and the path
 * `Dense_0/kernel` is the end of `params['Dense_0']['kernel']`.
 */
export function findParameter(parameters: readonly ArraySpec[]): (name: string) => number | undefined {
  const exact = indexBy(parameters, (name) => [name]);
  const plain = indexBy(parameters, (name) => [withoutSerialNumber(name)]);
  const whole = indexBy(parameters, (name) => [wordsOf(withoutSerialNumber(name)).join()]);
  const endings = indexBy(parameters, (name) =>
    wordsOf(withoutSerialNumber(name)).map((_, i, words) => words.slice(i).join()),
  );
  return (name) => {
    const key = wordsOf(name).join();
    const isPath = /[/.[]/.test(name);
    return exact.get(name) ?? plain.get(name) ?? whole.get(key) ?? (isPath ? endings.get(key) : undefined);
  };
}

/** An indented line for each of the parameters at `indices`. */
export function listParameters(parameters: readonly ArraySpec[], indices = [...parameters.keys()]): string {
  return abridge(indices.map((i) => `${i}  ${parameters[i].name}  ${formatSpec(parameters[i])}`));
}
