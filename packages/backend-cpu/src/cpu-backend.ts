import { type Backend, type Kernel, type MatmulTile, type Value, VECTOR_LANES } from "@hloom/compiler";
import { byteWidth, type DType } from "@hloom/shape";
import { ALIGNMENT, HEAP_BYTES } from "./device/heap.js";
import { MAX_KERNEL_ARGUMENTS, PLATFORM } from "./device/kernel-abi.js";
import { emitModule } from "./wasm/emit-module.js";

export interface CpuBackendOptions {
  /** Whether to fuse multiplies and adds, which takes relaxed SIMD. By default, whenever this engine has it. */
  readonly fma?: boolean;
}

/** With 8 accumulators, the operands and a product also fit in x86-64's 16 vector registers. */
const ACCUMULATORS = 8;
const TILE_ROWS = 4;
/** V8 loads a whole row of the rhs before it multiplies, so a wider tile of one row spills. */
const MAX_TILE_VECTORS = 7;

function matmulTile(dtype: DType, rows: number, columns: number): MatmulTile {
  const lanes = byteWidth(dtype) > 4 ? 1 : VECTOR_LANES;
  const vectors = Math.min(
    Math.floor(ACCUMULATORS / Math.min(rows, TILE_ROWS)),
    Math.ceil(columns / lanes),
    MAX_TILE_VECTORS,
  );
  return { rows: Math.min(rows, Math.floor(ACCUMULATORS / vectors)), columns: vectors * lanes };
}

function engineHasFma(): boolean {
  const [zero, result] = [0, 1].map((id): Value => ({ id, type: "f32", lanes: VECTOR_LANES }));
  const body: Kernel["body"] = [
    { kind: "let", result: zero, operation: { op: "constant", bits: 0n }, args: [] },
    { kind: "let", result, operation: { op: "mulAdd" }, args: [zero, zero, zero] },
  ];
  return WebAssembly.validate(emitModule([{ name: "probe", body, taskCount: 1, scratchBytes: 0 }], { fma: true }));
}

export function cpuBackend({ fma = engineHasFma() }: CpuBackendOptions = {}): Backend {
  return {
    platform: PLATFORM,
    // Well under the ABI's limit, since an op that cannot be split, such as a sort of many arrays, may pass it.
    limits: { maxKernelArguments: MAX_KERNEL_ARGUMENTS / 8, maxBufferBytes: HEAP_BYTES, alignment: ALIGNMENT },
    matmulTile,
    emit: (kernels) => emitModule(kernels, { fma }),
  };
}
