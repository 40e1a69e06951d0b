import { formatShape, type HostArray, isDType, sameNumbers, storageLength, storageOf } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { DeviceMemory } from "./device.js";
import type { Executable, Port } from "./executable.js";

/** What is wrong with `given` as a value of `port`, if anything. */
function argumentFault({ shape }: Port, given: HostArray): string | undefined {
  if (!given || !isDType(given.dtype) || !Array.isArray(given.shape) || !ArrayBuffer.isView(given.data)) {
    return `expected ${formatShape(shape)} as { dtype, shape, data } with a typed array for data, got ${describe(given)}.`;
  }
  const sameDimensions = sameNumbers(shape.dimensions, given.shape);
  if (!sameDimensions || shape.dtype !== given.dtype) {
    const hint = sameDimensions ? ` Convert it to ${shape.dtype}.` : "";
    return `expected ${formatShape(shape)}, got ${given.dtype}[${given.shape}].${hint}`;
  }
  // By name, because an array from another realm is no instance of this realm's class.
  const found = given.data[Symbol.toStringTag];
  const { name } = storageOf(shape.dtype);
  const length = storageLength(shape.dtype, shape.dimensions);
  if (found === name && given.data.length === length) return undefined;
  return `expected the data of ${formatShape(shape)} as ${name}(${length}), got ${found}(${given.data.length}).`;
}

function describe(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `a bare ${value.constructor.name}`;
  const { dtype, shape, data } = value as Record<string, unknown>;
  const kind = (field: unknown) => (field instanceof Object ? field.constructor.name : String(field));
  return `{ dtype: ${kind(dtype)}, shape: ${kind(shape)}, data: ${kind(data)} }`;
}

/** `label` and `index` say what the array is to the caller: "Argument" 1, "Constant" 3. */
export function checkArgument(label: string, index: number, port: Port, given: HostArray): void {
  const fault = argumentFault(port, given);
  if (fault) throw invalidArgument(`${label} ${index} (${port.name}): ${fault}`);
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

export function checkArguments(ports: readonly Port[], given: readonly HostArray[]): void {
  checkCount(ports, given);
  for (let i = 0; i < ports.length; i++) checkArgument("Argument", i, ports[i], given[i]);
}

/** A kernel would run past the end of memory that is too small. */
export function checkDeviceArguments({ inputs, main }: Executable, given: readonly DeviceMemory[]): void {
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
}
