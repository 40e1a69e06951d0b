import type { Backend, MatmulTile } from "@hloom/compiler";
import { byteWidth, type DType } from "@hloom/shape";
import { encodeKernels, type GpuTarget, PLATFORM } from "./device/kernel-abi.js";
import { emitShader } from "./wgsl/emit-shader.js";

/** With fewer rows or columns, most of a tile is wasted, and the matrix-vector kernel does better. */
const MIN_TILED_SIDE = 8;
/** The large tile reads half as much memory, but needs a result this big to keep every core busy. */
const MIN_RESULT_FOR_LARGE_TILE = 512 * 512;
/** Offsets come from a table and not from bindings, so this need only suit a memory transaction. */
const ALIGNMENT = 128;

function matmulTile(dtype: DType, rows: number, columns: number): MatmulTile | undefined {
  if (Math.min(rows, columns) < MIN_TILED_SIDE) return undefined;
  const limit = rows * columns >= MIN_RESULT_FOR_LARGE_TILE && byteWidth(dtype) <= 4 ? 64 : 32;
  const side = (size: number): number => Math.min(limit, Math.max(16, 2 ** Math.ceil(Math.log2(size))));
  return { rows: side(rows), columns: side(columns) };
}

export function webgpuBackend({ maxStorageBuffers, maxBindingBytes, subgroups }: GpuTarget): Backend {
  return {
    platform: PLATFORM,
    limits: { maxKernelArguments: maxStorageBuffers, maxBufferBytes: maxBindingBytes, alignment: ALIGNMENT },
    workgroups: { subgroups },
    unsupportedTypes: ["f64", "c128"],
    matmulTile,
    emit: (kernels) => encodeKernels(kernels.map(emitShader)),
  };
}
