import { type HloomError, invalidArgument } from "@hloom/status";
import type { HostData, HostRoutine, HostTensor } from "./host-routine.js";

/** These are stored as their bits, so a list of their values would be misread. */
const SMALL_FLOAT = /^(?:b?f16|f[468]e)/;

/** The name of a built-in class, which unlike `instanceof` holds across realms. */
const classOf = (value: unknown): string => Object.prototype.toString.call(value).slice("[object ".length, -1);

const isTypedArray = (value: unknown): value is HostData => ArrayBuffer.isView(value) && "length" in value;
const isList = (value: unknown): value is HostData | unknown[] => isTypedArray(value) || Array.isArray(value);
const holdsFloats = (data: HostData): boolean => classOf(data).startsWith("Float");
const bytesIn = (view: ArrayBufferView): Uint8Array => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
const dataOf = (tensor: unknown): unknown => (tensor as Partial<HostTensor> | undefined)?.data;

/** An object of the routine's own, so that nothing that it assigns or reorders reaches the program. */
const lend = ({ dtype, shape, data }: HostTensor): HostTensor => ({ dtype, shape: [...shape], data });

/**
 * Runs `routine`, and gives the data of each result, of the class and length that it has in `results`. Those arrive
 * zeroed, and both they and `operands` must be memory that the routine may spoil. A routine may fill a result or
 * assign to its `data`. Whatever else would leave a result wrong is INVALID_ARGUMENT.
 */
export function callRoutine(
  target: string,
  routine: HostRoutine,
  operands: readonly HostTensor[],
  results: readonly HostTensor[],
  config: string,
): HostData[] {
  return startRoutine(target, routine, operands, results, config, false) as HostData[];
}

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === "function";

/** For a routine's promise in a run that cannot wait. */
export function refusePromise(target: string, promise: PromiseLike<unknown>): HloomError {
  // This error stands for any that the routine meets later, which unhandled would end the process.
  Promise.resolve(promise).catch(() => {});
  return invalidArgument(`The routine for "${target}" returned a promise, which only run and call wait for.`);
}

/** Like `callRoutine`, but with `waits`, a routine that returns a promise gives one. */
export function startRoutine(
  target: string,
  routine: HostRoutine,
  operands: readonly HostTensor[],
  results: readonly HostTensor[],
  config: string,
  waits: boolean,
): HostData[] | Promise<HostData[]> {
  const loan = { operands, results, lengths: results.map(({ data }) => data.length), lent: results.map(lend) };
  const returned: unknown = routine(operands.map(lend), loan.lent, config);
  const finish = (value: unknown) => takeBack(target, routine, loan, value);
  if (isThenable(returned) && waits) return Promise.resolve(returned).then(finish);
  // One with no results, such as a logger, has nothing to be late with.
  if (isThenable(returned) && results.length > 0) throw refusePromise(target, returned);
  return finish(returned);
}

interface Loan {
  readonly operands: readonly HostTensor[];
  readonly results: readonly HostTensor[];
  /** Of the results' data, before the routine could detach it. */
  readonly lengths: readonly number[];
  /** The results as the routine has them. */
  readonly lent: readonly HostTensor[];
}

function takeBack(
  target: string,
  routine: HostRoutine,
  { operands, results, lengths, lent }: Loan,
  returned: unknown,
): HostData[] {
  const misuse = (what: string): HloomError => invalidArgument(`The routine for "${target}" ${what}`);
  if (classOf(returned).endsWith("Generator")) throw misuse("is a generator, whose body never ran.");
  if (lent.length !== results.length) {
    throw misuse(`changed its list of ${results.length} results to one of ${lent.length}. Fill the data of each.`);
  }
  const outputs = results.map((result, i) => {
    const given = dataOf(lent[i]);
    const dtype = lent[i]?.dtype ?? result.dtype;
    const data = dtype === result.dtype ? adopt(given, result, lengths[i]) : undefined;
    if (data) return data;
    const found =
      given === result.data && dtype === result.dtype
        ? "its buffer detached"
        : `${dtype === result.dtype ? "" : `${dtype} in `}${classOf(given)}${isList(given) ? `(${given.length})` : ""}`;
    const expected = `${result.dtype}[${result.shape}] in ${classOf(result.data)}(${lengths[i]})`;
    throw misuse(`spoiled the data of result ${i}: expected ${expected}, found ${found}.`);
  });
  // An operand may be returned by chance, but not by a routine that does not even take its results.
  if (isAnswer(returned, routine.length === 1 ? [] : operands, outputs)) {
    throw misuse("returned its answer, and left its results as zeros. Fill those, which are its second argument.");
  }
  return outputs;
}

/** What a routine left as a result's `data`, in the result's own class. Nothing if it has another size or meaning. */
function adopt(given: unknown, { dtype, data: own }: HostTensor, length: number): HostData | undefined {
  if (given === own) return own.length === length ? own : undefined;
  if (!isList(given)) return undefined;
  const copy = new (own.constructor as new (length: number) => HostData)(length);
  if (isTypedArray(given) && given.byteLength === copy.byteLength) {
    // Integers in place of floats of their width could be meant as values or as bits.
    const isAlike = given.length === length && holdsFloats(given) === holdsFloats(own);
    const isHalves = dtype === "f16" && classOf(given) === "Float16Array";
    if (!isAlike && !isHalves && classOf(given) !== "Uint8Array") return undefined;
    if (length > 0) bytesIn(copy).set(bytesIn(given));
    return copy;
  }
  if (given.length !== length || SMALL_FLOAT.test(dtype)) return undefined;
  for (let i = 0; i < length; i++) {
    if (typeof given[i] !== typeof copy[i]) return undefined;
    copy[i] = given[i] as number | bigint;
  }
  return copy;
}

/**
 * Whether a routine gave back what it should have written. An arrow function returns its last expression, meant or not,
 * so this takes new arrays of the results' sizes with something in them, beside results with nothing.
 */
function isAnswer(returned: unknown, harmless: readonly HostTensor[], outputs: readonly HostData[]): boolean {
  const isSeveral = Array.isArray(returned) && typeof returned[0] === "object";
  const arrays = (isSeveral ? returned : [returned]).map((one) => dataOf(one) ?? one);
  if (arrays.length !== outputs.length || !arrays.every(isList)) return false;
  if (harmless.some(({ data }) => arrays.includes(data))) return false;
  const hasContent = (array: HostData | unknown[]): boolean => Array.prototype.some.call(array, Boolean);
  const isSized = arrays.every(({ length }, i) => length === outputs[i].length);
  return isSized && !outputs.some(hasContent) && arrays.some(hasContent);
}
