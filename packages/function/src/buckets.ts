// A function that pads open dimensions up to a few sizes. It is loaded only with the option `buckets`.
import { signatureOf } from "@hloom/compiler";
import { type Argument, checkHostArray, type DeviceArray, ResidentArray, type StopOptions } from "@hloom/runtime";
import { bytesOf, byteWidth, elementCount, type HostArray, sameNumbers, zeros } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, fits } from "@hloom/tree";
import { positionsUnder } from "@hloom/tree/weights";
import type { BoundProgram } from "./bound-program.js";
import { Fn } from "./compiled-function.js";
import type { ProfiledRun } from "./loaded-program.js";
import type { Buckets } from "./options.js";
import type { Specializations } from "./specializations.js";

type Sizes = readonly number[];

/** The shapes of a call's results are remembered for this many shapes of its inputs. */
const MAX_KNOWN_SHAPES = 4096;

/** `array` cut down, or filled up with zeros, at the end of each dimension. */
function resized(array: HostArray, shape: Sizes): HostArray {
  if (sameNumbers(array.shape, shape)) return array;
  const result = zeros(array.dtype, [...shape]);
  const [from, to] = [bytesOf(array), bytesOf(result)];
  const last = shape.findLastIndex((size, i) => size !== array.shape[i]);
  const unit = elementCount(shape.slice(last + 1)) * byteWidth(array.dtype);
  const copy = (axis: number, source: number, target: number): void => {
    const [count, start, place] = [
      Math.min(shape[axis], array.shape[axis]),
      source * array.shape[axis],
      target * shape[axis],
    ];
    if (axis === last) to.set(from.subarray(start * unit, (start + count) * unit), place * unit);
    else for (let i = 0; i < count; i++) copy(axis + 1, start + i, place + i);
  };
  copy(0, 0, 0);
  return result;
}

/** Checks the option, and gives the sizes in order and, for each input, the dimensions to pad. */
export function planBuckets(
  buckets: Buckets,
  inputs: readonly ArraySpec[],
): { sizes: Sizes; padded: readonly Sizes[] } {
  const { sizes, axes } = Array.isArray(buckets)
    ? { sizes: buckets, axes: undefined }
    : (Object(buckets) as Exclude<Buckets, Sizes>);
  if (!Array.isArray(sizes) || sizes.length === 0 || !sizes.every((size) => Number.isSafeInteger(size) && size > 0))
    throw invalidArgument("buckets: expected a list of whole numbers of 1 or more, or { sizes, axes }.");
  const padded = inputs.map(({ shape }) => (axes ? [] : [...shape.keys()].filter((i) => shape[i] === null)));
  for (const [name, axis] of Object.entries(axes ?? {})) {
    const open = positionsUnder("buckets.axes", name, inputs).filter((i) => inputs[i].shape[axis] === null);
    if (open.length === 0)
      throw invalidArgument(`buckets.axes: expected an open dimension of ${name}, got ${String(axis)}.`);
    for (const i of open) padded[i].push(axis);
  }
  return { sizes: sizes.toSorted((a, b) => a - b), padded };
}

export class BucketedFn extends Fn {
  readonly #resultShapes = new Map<string, Sizes[]>();

  constructor(
    private readonly program: Pick<BoundProgram, "inputs" | "toHlo">,
    programs: Specializations,
    private readonly plan: ReturnType<typeof planBuckets>,
  ) {
    super(program.inputs, programs);
  }

  override async run(inputs: readonly Argument[], options?: StopOptions): Promise<HostArray[]> {
    const { padded, trim } = this.#pad(inputs);
    return (await super.run(padded, options)).map(trim);
  }

  override runSync(inputs: readonly Argument[]): HostArray[] {
    const { padded, trim } = this.#pad(inputs);
    return super.runSync(padded).map(trim);
  }

  override async profile(inputs: readonly Argument[], options?: StopOptions): Promise<ProfiledRun> {
    const { padded, trim } = this.#pad(inputs);
    const profile = await super.profile(padded, options);
    return { ...profile, outputs: profile.outputs.map(trim) };
  }

  override async runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<DeviceArray[]> {
    const { padded, shapes, trim } = this.#pad(inputs);
    const results = await super.runOnDevice(padded, options);
    try {
      for (const [i, whole] of results.entries()) {
        if (!shapes || sameNumbers(whole.shape, shapes[i])) continue;
        results[i] = await ResidentArray.upload((whole as ResidentArray).device, trim(await whole.read(), i));
        whole.dispose();
      }
      return results;
    } catch (error) {
      for (const result of results) result.dispose();
      throw error;
    }
  }

  /** Past the largest bucket, sizes go up to a multiple of it. */
  #bucketFor(size: number): number {
    const { sizes } = this.plan;
    const largest = sizes[sizes.length - 1];
    return sizes.find((bucket) => bucket >= size) ?? Math.ceil(size / largest) * largest;
  }

  #pad(inputs: readonly Argument[]): {
    padded: readonly Argument[];
    shapes?: Sizes[];
    trim(result: HostArray, i: number): HostArray;
  } {
    this.checkAlive();
    const asGiven = { padded: inputs, trim: (result: HostArray) => result };
    const specs = this.inputs;
    // The run says what is wrong with its arguments.
    if (
      !Array.isArray(inputs) ||
      inputs.length !== specs.length ||
      !specs.every((spec, i) => fits(spec, inputs[i]?.shape))
    )
      return asGiven;
    const given: readonly Argument[] = inputs;
    const wanted = given.map(({ shape }, i) =>
      shape.map((size, axis) => (this.plan.padded[i].includes(axis) ? this.#bucketFor(size) : size)),
    );
    const short = given.filter(({ shape }, i) => !sameNumbers(shape, wanted[i]));
    if (short.length === 0 || short.some((input) => input instanceof ResidentArray)) return asGiven;

    const padded = given.map((input, i) => {
      if (!short.includes(input)) return input;
      checkHostArray(`Argument ${i} (${specs[i].name})`, input as HostArray);
      return resized(input as HostArray, wanted[i]);
    });
    const shapes = this.#shapesOfResults(given.map(({ shape }) => shape));
    const trim = (result: HostArray, i: number): HostArray => {
      if (shapes[i].length === result.shape.length && shapes[i].every((size, axis) => size <= result.shape[axis]))
        return resized(result, shapes[i]);
      throw invalidArgument(
        `buckets: padding makes result ${i} [${result.shape}], of which [${shapes[i]}] is no part.`,
      );
    };
    return { padded, shapes, trim };
  }

  #shapesOfResults(inputShapes: readonly Sizes[]): Sizes[] {
    const key = JSON.stringify(inputShapes);
    const known = this.#resultShapes;
    const shapes =
      known.get(key) ?? signatureOf(this.program.toHlo(inputShapes)).outputs.map(({ shape }) => shape.dimensions);
    if (known.size >= MAX_KNOWN_SHAPES) known.clear();
    known.set(key, shapes);
    return shapes;
  }
}
