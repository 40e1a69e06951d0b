import { type Backend, type CompilerOptions, compileModule } from "@hloom/compiler";
import { parseHlo } from "@hloom/hlo";
import { evaluateModule } from "@hloom/interpreter";
import { type Device, LoadedExecutable } from "@hloom/runtime";
import { type DType, flattenLiteral, type HostArray, hostArray, readScalar, type Scalar } from "@hloom/shape";
import { onTestFinished } from "vitest";
import { CheckedCpuDevice } from "../../../tools/fuzz/src/checked/checked-cpu-device.js";
import { type CpuDevice, cpuBackend } from "../src/index.js";

/** With poison and guards, so that every test also shows a kernel that reads or writes too far. */
export const sharedDevice = new CheckedCpuDevice();

/** What `load` takes unless it is given a device. Another backend's tests put their own here, and run the same files. */
export const underTest: { device: Device; backend: Backend } = { device: sharedDevice, backend: cpuBackend() };

export const vector = (dtype: DType, values: readonly Scalar[]): HostArray => hostArray(dtype, [values.length], values);
export const scalar = (dtype: DType, value: Scalar): HostArray => hostArray(dtype, [], [value]);

export function filled(dtype: DType, shape: readonly number[], element: (i: number) => Scalar): HostArray {
  const length = shape.reduce((a, b) => a * b, 1);
  return hostArray(
    dtype,
    shape,
    Array.from({ length }, (_, i) => element(i)),
  );
}

export const valuesOf = (array: HostArray): Scalar[] =>
  Array.from({ length: array.data.length }, (_, i) => readScalar(array, i));

export interface Options extends CompilerOptions {
  readonly device?: CpuDevice;
  readonly threads?: number;
}

/** Loads HLO text for the length of the test. */
export async function load(text: string, options: Options = {}): Promise<LoadedExecutable> {
  const { device = underTest.device, threads = 1, customCalls } = options;
  const executable = await compileModule(parseHlo(text), options.device ? cpuBackend() : underTest.backend, options);
  const loaded = await LoadedExecutable.load(executable, device, { threads, customCalls });
  onTestFinished(() => loaded.dispose());
  return loaded;
}

export const run = async (text: string, args: readonly HostArray[], options?: Options): Promise<HostArray[]> =>
  (await load(text, options)).run(args);

export const interpret = (text: string, args: readonly HostArray[]): HostArray[] =>
  flattenLiteral(evaluateModule(parseHlo(text), args));

/** One op on parameters, which the compiler cannot fold. */
export async function apply(opcode: string, args: readonly HostArray[], dtype = args[0].dtype, attributes = "") {
  const parameters = args.map((arg, i) => `p${i} = ${arg.dtype}[${arg.shape}] parameter(${i})`);
  const root = `ROOT y = ${dtype}[${args[0].shape}] ${opcode}(${args.map((_, i) => `p${i}`)})${attributes}`;
  const [result] = await run(`HloModule op\nENTRY main {\n${parameters.join("\n")}\n${root}\n}`, args);
  return result;
}

/** A computation called `name` of two scalars x and y, whose last instruction is its result. */
export const reducer = (name: string, dtype: DType, body = `ROOT z = ${dtype}[] ${name}(x, y)`): string =>
  `${name} {\nx = ${dtype}[] parameter(0)\ny = ${dtype}[] parameter(1)\n${body}\n}`;
