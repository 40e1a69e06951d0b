export const PLATFORM = "webgpu";

/**
 * One kernel. Its entry point is `main`, and all its bindings are in group 0.
 *
 * Binding 0 is a uniform table of u32, padded to 16 bytes: a zero, then the byte offset of each argument within its
 * allocation. So no offset is in the text, and the compiler of the driver cannot see through the zero.
 * Each further binding is one whole allocation.
 */
export interface ShaderKernel {
  readonly source: string;
  /** From binding 1 on: an argument that lies in the allocation, and whether it is bound `read`. */
  readonly bindings: readonly { readonly argument: number; readonly readOnly: boolean }[];
  /** Roughly, the statements that the threads of one task run. */
  readonly taskWork?: number;
  /** Set if it is too long for one dispatch. The table then ends with a dispatch's first task. */
  readonly tasksPerDispatch?: number;
}

/** The statements in one dispatch, and in one submission. A small GPU takes about 0.2 s, and drivers reset one after 2 s. */
export const MAX_WORK = 2 ** 35;

export const encodeKernels = (kernels: readonly ShaderKernel[]): Uint8Array =>
  new TextEncoder().encode(JSON.stringify(kernels));
export const decodeKernels = (bytes: Uint8Array): ShaderKernel[] => JSON.parse(new TextDecoder().decode(bytes));

/** For each kernel, roughly the statements that a task runs. One of few tasks is also charged for the threads left idle. */
export const taskWorkOf = ({ bytes }: { readonly bytes: Uint8Array }): number[] =>
  decodeKernels(bytes).map(({ taskWork = 0 }) => taskWork);

/** WebGPU's default limit on each dimension of a dispatch. */
export const MAX_WORKGROUPS = 65_535;

/** A task is a workgroup. The grid may have a few too many, which return at once. */
export function gridOf(taskCount: number): readonly [x: number, y: number] {
  const y = Math.ceil(taskCount / MAX_WORKGROUPS);
  return [Math.ceil(taskCount / y), y];
}

/** What the code generator needs to know of a device. */
export interface GpuTarget {
  readonly maxStorageBuffers: number;
  /** The smaller of the limits on a buffer and on a storage binding. */
  readonly maxBindingBytes: number;
  readonly subgroups: boolean;
}
