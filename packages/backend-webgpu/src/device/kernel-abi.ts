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
}

export const encodeKernels = (kernels: readonly ShaderKernel[]): Uint8Array =>
  new TextEncoder().encode(JSON.stringify(kernels));
export const decodeKernels = (bytes: Uint8Array): ShaderKernel[] => JSON.parse(new TextDecoder().decode(bytes));

/** WebGPU's default limit on each dimension of a dispatch. */
const MAX_WORKGROUPS = 65_535;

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
