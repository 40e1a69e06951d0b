import { bindConstants, type CompilerOptions, signatureOf } from "@hloom/compiler";
import { cloneModule, computationsPostOrder, type HloModule, rewrite } from "@hloom/hlo";
import type { evaluateInSteps } from "@hloom/interpreter";
import type { CustomCalls } from "@hloom/linalg";
import {
  type Allocator,
  type BufferAllocation,
  type Device,
  type DeviceMemory,
  type Executable,
  type ExecuteParams,
  executeNested,
  type KernelCode,
  type KernelLibrary,
  type MaybePromise,
  SequentialThunk,
  Thunk,
} from "@hloom/runtime";
import { byteSize, bytesOf, copyLiteral, flattenLiteral, hostArrayFromBytes, leafShapes } from "@hloom/shape";
import { HloomError, internalError, unlessAborted, withContext } from "@hloom/status";
import { inputAliases } from "./program-shape.js";
import { assembleLiteral } from "./shape-tree.js";

export const INTERPRETER = "interpreter";

interface HostMemory extends DeviceMemory {
  readonly bytes: Uint8Array;
}

const bytesIn = (memory: DeviceMemory): Uint8Array => (memory as HostMemory).bytes;

/** The interpreter's device: plain arrays, which the garbage collector frees. */
export class HostDevice implements Device {
  readonly platform = INTERPRETER;
  readonly allocator: Allocator = {
    allocate(size): HostMemory {
      try {
        return { size, bytes: new Uint8Array(size) };
      } catch (error) {
        throw withContext(`The host cannot give ${size} bytes`, error, "RESOURCE_EXHAUSTED");
      }
    },
    deallocate() {},
  };

  write(memory: DeviceMemory, offset: number, bytes: Uint8Array): void {
    bytesIn(memory).set(bytes, offset);
  }

  read(memory: DeviceMemory, offset: number, size: number): Uint8Array {
    return bytesIn(memory).slice(offset, offset + size);
  }

  copy(to: DeviceMemory, toOffset: number, from: DeviceMemory, fromOffset: number, size: number): void {
    bytesIn(to).set(bytesIn(from).subarray(fromOffset, fromOffset + size), toOffset);
  }

  async loadKernels({ platform }: KernelCode): Promise<KernelLibrary> {
    if (platform !== INTERPRETER)
      throw new HloomError("FAILED_PRECONDITION", `Expected code for ${INTERPRETER}, got code for ${platform}`);
    return {
      launch() {
        throw internalError("The interpreter has no kernels");
      },
      dispose() {},
    };
  }
}

/** Does nothing, but is a place where a signal can stop a run. */
const CHECKPOINT = new SequentialThunk({ profileAnnotation: "checkpoint" }, []);

/** Evaluates a whole module, whose inputs are the first allocations. */
class InterpreterThunk extends Thunk {
  readonly kind = "interpreter";

  constructor(
    private readonly evaluate: typeof evaluateInSteps,
    private readonly module: HloModule,
    private readonly results: readonly number[],
    private readonly customCalls: CustomCalls | undefined,
  ) {
    super({ profileAnnotation: module.name });
  }

  execute(params: ExecuteParams): MaybePromise<void> {
    const { buffers } = params;
    const overwritten = new Set(this.results);
    let next = 0;
    const args = this.module.entry.parameters().map(({ shape }) =>
      assembleLiteral(shape, ({ dtype, dimensions }) => {
        const bytes = bytesIn(buffers[next]);
        // A result may be an input itself, and must outlast the writing of the other results.
        return hostArrayFromBytes(dtype, dimensions, overwritten.has(next++) ? bytes.slice() : bytes);
      }),
    );
    const steps = this.evaluate(this.module, args, { customCalls: this.customCalls });
    /** Gives a promise once a checkpoint or a routine has to wait. */
    const advance = (): MaybePromise<void> => {
      for (;;) {
        const { done, value } = steps.next();
        if (done) {
          for (const [i, output] of flattenLiteral(value).entries())
            bytesIn(buffers[this.results[i]]).set(bytesOf(output));
          return;
        }
        const pause =
          value && !params.synchronous
            ? unlessAborted(`The run of ${this.module.name}`, params.signal, value)
            : executeNested(CHECKPOINT, params);
        if (pause) return pause.then(advance);
      }
    };
    return advance();
  }
}

/** A module's constants may be views of a file or an array that the caller goes on to reuse. */
function withOwnConstants(original: HloModule): HloModule {
  const module = cloneModule(original);
  for (const computation of computationsPostOrder(module.entry)) {
    rewrite(computation, (instruction, builder) =>
      instruction.opcode === "constant"
        ? builder.add({ opcode: "constant", literal: copyLiteral(instruction.literal) }, [], instruction.shape)
        : undefined,
    );
  }
  return module;
}

/** An executable of one thunk, so that the interpreter has the same buffers, checks and aliasing as any backend. */
export async function interpretedExecutable(
  module: HloModule,
  { constants, customCalls }: CompilerOptions,
): Promise<Executable> {
  // The caller may reuse the constants' memory as soon as this waits.
  const own = withOwnConstants(module);
  const { checkSupported, evaluateInSteps } = await import("@hloom/interpreter");
  checkSupported(module, customCalls);
  const signature = signatureOf(module);
  const { bound, inputs } = bindConstants(signature.inputs, constants);
  const aliases = inputAliases(module);
  const donors = new Map<string, number>();
  let number = 0;
  const allocations = signature.inputs.map(({ shape }, position): BufferAllocation => {
    const [size, constant, alias] = [byteSize(shape), bound.get(position), aliases[position]];
    if (constant) return { kind: "constant", bytes: bytesOf(constant), size };
    if (alias) donors.set(`${alias.outputIndex}`, position);
    return { kind: "parameter", number: number++, donated: alias !== undefined, size };
  });
  const results = leafShapes(module.entry.root.shape).map(
    ({ index, shape }) => donors.get(`${index}`) ?? allocations.push({ kind: "output", size: byteSize(shape) }) - 1,
  );
  const thunk = new InterpreterThunk(evaluateInSteps, own, results, customCalls);
  return {
    name: module.name,
    inputs,
    outputs: signature.outputs,
    code: { platform: INTERPRETER, bytes: new Uint8Array(), kernels: [] },
    prepare: [],
    main: { allocations, results, thunks: new SequentialThunk(thunk.info, [thunk]) },
  };
}
