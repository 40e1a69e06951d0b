import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import { bindConstants, type CompilerOptions, compileModule, signatureOf } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import { checkSupported, evaluateModule } from "@hloom/interpreter";
import {
  allThunks,
  CustomCallThunk,
  checkArguments,
  type Executable,
  type ExecutableLoadOptions,
  LoadedExecutable,
  type MaybePromise,
  type Port,
  plannedMemory,
} from "@hloom/runtime";
import { bytesOf, flattenLiteral, type HostArray, type Literal, type Shape, zeros } from "@hloom/shape";

/** How a program runs. For the interpreter, the lists are empty and the sizes are 0. */
export interface Report {
  /** Each launch of a generated kernel, in program order, those in loops and branches included. */
  readonly kernels: readonly string[];
  /** The ops that run in JavaScript on the host: FFTs, LAPACK routines and the user's custom calls. */
  readonly hostCalls: readonly { readonly name: string; readonly target: string }[];
  readonly copies: number;
  /** Bytes on the device. Inputs, outputs and temporaries are held only during a run. */
  readonly memory: {
    readonly inputs: number;
    readonly outputs: number;
    readonly constants: number;
    readonly temporaries: number;
  };
}

/** A program with fixed shapes, ready to run on one backend. */
export interface Instance {
  readonly outputs: readonly Port[];
  run(inputs: readonly HostArray[]): MaybePromise<HostArray[]>;
  report(): Report;
  dispose(): void;
}

export type InstanceOptions = CompilerOptions & ExecutableLoadOptions;

export function reportOf(executable: Executable): Report {
  const thunks = allThunks(executable.main.thunks);
  const { parameter, output, constant, prepared, temp } = plannedMemory(executable);
  return {
    kernels: thunks.filter(({ kind }) => kind === "kernel").map(({ info }) => info.profileAnnotation),
    hostCalls: thunks
      .filter((thunk) => thunk instanceof CustomCallThunk)
      .map(({ info, target }) => ({ name: info.profileAnnotation, target })),
    copies: thunks.filter(({ kind }) => kind === "copy").length,
    memory: { inputs: parameter, outputs: output, constants: constant + prepared, temporaries: temp },
  };
}

/** All functions share one heap, since a page may hold only about a hundred Wasm memories. */
let sharedCpuDevice: CpuDevice | undefined;

async function onCpu(module: HloModule, options: InstanceOptions): Promise<Instance> {
  const executable = await compileModule(module, cpuBackend(), options);
  sharedCpuDevice ??= new CpuDevice();
  const loaded = await LoadedExecutable.load(executable, sharedCpuDevice, options);
  const report = reportOf(executable);
  return {
    outputs: executable.outputs,
    run: (inputs) => loaded.run(inputs),
    report: () => report,
    dispose: () => loaded.dispose(),
  };
}

/** By bytes, because `slice` on a Node `Buffer` gives a view and not a copy. */
export function copyOf({ dtype, shape, data }: HostArray): HostArray {
  const copy = zeros(dtype, [...shape]);
  bytesOf(copy).set(bytesOf({ dtype, shape, data }));
  return copy;
}

async function onInterpreter(module: HloModule, { constants, customCalls }: InstanceOptions): Promise<Instance> {
  checkSupported(module, customCalls);
  const signature = signatureOf(module);
  const { bound, inputs } = bindConstants(signature.inputs, constants);
  const held = new Map([...bound].map(([index, array]) => [index, copyOf(array)]));
  return {
    outputs: signature.outputs,
    run: (given) => {
      checkArguments(inputs, given);
      let [position, next] = [0, 0];
      const take = (shape: Shape): Literal => {
        if (shape.kind === "array") return held.get(position++) ?? given[next++];
        return shape.kind === "tuple" ? shape.elements.map(take) : [];
      };
      const args = module.entry.parameters().map(({ shape }) => take(shape));
      // A result may be an input or a constant itself.
      return flattenLiteral(evaluateModule(module, args, { customCalls })).map(copyOf);
    },
    report: () => ({
      kernels: [],
      hostCalls: [],
      copies: 0,
      memory: { inputs: 0, outputs: 0, constants: 0, temporaries: 0 },
    }),
    dispose: () => held.clear(),
  };
}

export const BACKENDS = { cpu: onCpu, interpreter: onInterpreter } as const;
