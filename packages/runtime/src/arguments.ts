import { arrayShape, formatShape, type HostArray, isDType, sameNumbers, storageLength, storageOf } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type DeferredArray, sourceOf } from "./deferred-array.js";
import type { DeviceMemory } from "./device.js";
import { type Argument, ResidentArray } from "./device-array.js";
import type { Executable, Port } from "./executable.js";

function shapeFault({ shape }: Port, given: Argument): string | undefined {
  const sameDimensions = sameNumbers(shape.dimensions, given.shape);
  if (sameDimensions && shape.dtype === given.dtype) return undefined;
  const hint = sameDimensions ? ` Convert it to ${shape.dtype}.` : "";
  return `expected ${formatShape(shape)}, got ${given.dtype}[${given.shape}].${hint}`;
}

/** What is wrong with `given` as a value of `port`, if anything. */
function argumentFault(port: Port, given: HostArray): string | undefined {
  const { shape } = port;
  if (!given || !isDType(given.dtype) || !Array.isArray(given.shape) || !ArrayBuffer.isView(given.data)) {
    return `expected ${formatShape(shape)} as { dtype, shape, data } with a typed array for data, got ${describe(given)}.`;
  }
  const fault = shapeFault(port, given);
  if (fault) return fault;
  // By name, because an array from another realm is no instance of this realm's class.
  const found = given.data[Symbol.toStringTag];
  const { name } = storageOf(shape.dtype);
  const length = storageLength(shape.dtype, shape.dimensions);
  if (found === name && given.data.length === length) return undefined;
  return `expected the data of ${formatShape(shape)} as ${name}(${length}), got ${found}(${given.data.length}).`;
}

function describe(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof ResidentArray) return "a device array";
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `a bare ${value.constructor.name}`;
  const { dtype, shape, data } = value as Record<string, unknown>;
  const kind = (field: unknown) => (field instanceof Object ? field.constructor.name : String(field));
  return `{ dtype: ${kind(dtype)}, shape: ${kind(shape)}, data: ${kind(data)} }`;
}

/** `label` and `index` say what the array is to the caller: "Argument" 1, "Constant" 3. */
export function checkArgument(label: string, index: number, port: Port, given: HostArray): void {
  const fault = sourceOf(given?.data)
    ? shapeFault(port, { ...given, dtype: (given as DeferredArray).readAs })
    : argumentFault(port, given);
  if (fault) throw invalidArgument(`${label} ${index} (${port.name}): ${fault}`);
}

/** That `given` is a host array of any shape, with as much data as that needs. */
export function checkHostArray(place: string, given: HostArray): void {
  const hasShape =
    isDType(given?.dtype) &&
    Array.isArray(given.shape) &&
    given.shape.every((size) => Number.isSafeInteger(size) && size >= 0);
  const fault = hasShape
    ? argumentFault({ name: place, shape: arrayShape(given.dtype, given.shape) }, given)
    : `expected { dtype, shape, data } with whole numbers for shape, got ${describe(given)}.`;
  if (fault) throw invalidArgument(`${place}: ${fault}`);
}

function checkCount(ports: readonly Port[], given: readonly unknown[]): void {
  if (!Array.isArray(given) || given.length !== ports.length) {
    const expected = ports.map(({ name, shape }) => `${name}: ${formatShape(shape)}`);
    const listed = expected.length > 8 ? [...expected.slice(0, 8), "…"] : expected;
    const found = Array.isArray(given) ? given.length : "something that is not a list";
    throw invalidArgument(
      `Expected ${ports.length} argument${ports.length === 1 ? "" : "s"} (${listed.join(", ")}), got ${found}.`,
    );
  }
}

export function checkArguments(ports: readonly Port[], given: readonly Argument[]): void {
  checkCount(ports, given);
  for (let i = 0; i < ports.length; i++) {
    const array = given[i];
    const fault =
      array instanceof ResidentArray ? shapeFault(ports[i], array) : argumentFault(ports[i], array as HostArray);
    if (fault) throw invalidArgument(`Argument ${i} (${ports[i].name}): ${fault}`);
  }
}

/** That each device array is alive, and that a donated one is passed only once. */
export function checkResidentArguments(
  ports: readonly Port[],
  given: readonly Argument[],
  donated: ReadonlySet<number>,
): void {
  let seen: Map<ResidentArray, number> | undefined;
  for (let i = 0; i < given.length; i++) {
    const array = given[i];
    if (!(array instanceof ResidentArray)) continue;
    const place = `Argument ${i} (${ports[i].name})`;
    array.memory(place);
    seen ??= new Map();
    const other = seen.get(array);
    if (other !== undefined && (donated.has(i) || donated.has(other))) {
      throw invalidArgument(
        `${place} is the same device array as argument ${other}, and a donated array may be passed only once. Upload a second copy.`,
      );
    }
    seen.set(array, i);
  }
}

/** A kernel would run past the end of memory that is too small, and overwrite a donated one that it still has to read. */
export function checkDeviceArguments(
  { inputs, main }: Executable,
  given: readonly DeviceMemory[],
  donated: ReadonlySet<number>,
): void {
  checkCount(inputs, given);
  for (const allocation of main.allocations) {
    if (allocation.kind !== "parameter") continue;
    const { number, size } = allocation;
    if (given[number]?.size === size) continue;
    const { name, shape } = inputs[number];
    throw invalidArgument(
      `Argument ${number} (${name}): expected the ${size} bytes of ${formatShape(shape)}, got ${given[number]?.size ?? "none"}.`,
    );
  }
  if (donated.size === 0) return;
  const seen = new Map<DeviceMemory, number>();
  for (const [i, memory] of given.entries()) {
    const other = seen.get(memory);
    if (other !== undefined && (donated.has(i) || donated.has(other))) {
      throw invalidArgument(
        `Argument ${i} (${inputs[i].name}) is the same memory as argument ${other}, and donated memory may be passed only once. Pass a copy.`,
      );
    }
    seen.set(memory, i);
  }
}
