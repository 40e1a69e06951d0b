import type { GpuMemory } from "./buffer-pool.js";
import type { CommandQueue, Dispatch } from "./command-queue.js";
import { BufferUsage } from "./flags.js";

const GRID_BYTES = 12;
const WORKGROUP_SIZE = 64;

/** `wanted` holds the byte offset of the pred, and then the grids. */
const SOURCE = `@group(0) @binding(0) var<storage, read> memory: array<u32>;
@group(0) @binding(1) var<storage, read> wanted: array<u32>;
@group(0) @binding(2) var<storage, read_write> grids: array<u32>;
@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let isOpen = extractBits(memory[wanted[0] >> 2u], (wanted[0] & 3u) * 8u, 8u) != 0u;
  if (id.x < arrayLength(&grids)) { grids[id.x] = select(0u, wanted[id.x + 1u], isOpen); }
}`;

interface Gate {
  readonly wanted: GPUBuffer;
  readonly grids: GPUBuffer;
  readonly groups: WeakMap<GPUBuffer, GPUBindGroup>;
}

/** Lets the GPU decide whether dispatches run: a small shader gives each its grid, or an empty one. */
export class Gates {
  readonly #gates = new Map<string, Gate>();
  #pipeline: GPUComputePipeline | undefined;

  constructor(
    private readonly device: GPUDevice,
    private readonly queue: CommandQueue,
  ) {}

  dispatchIf(memory: GpuMemory, offset: number, dispatches: readonly Dispatch[]): void {
    if (dispatches.length === 0) return;
    const { device, queue } = this;
    this.#pipeline ??= device.createComputePipeline({
      layout: "auto",
      compute: { module: device.createShaderModule({ code: SOURCE }), entryPoint: "main" },
    });
    const pipeline = this.#pipeline;
    const words = Uint32Array.from([offset, ...dispatches.flatMap(({ grid }) => [...grid, 1])]);
    const { wanted, grids, groups } = this.#gateFor(words);
    const { buffer } = memory.block;
    const bindGroup = (): GPUBindGroup => {
      const known = groups.get(buffer);
      if (known) return known;
      const entries = [buffer, wanted, grids].map((bound, binding) => ({ binding, resource: { buffer: bound } }));
      const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
      groups.set(buffer, group);
      queue.counters.bindGroups++;
      return group;
    };
    const grid = [Math.ceil(words.length / WORKGROUP_SIZE), 1] as const;
    queue.dispatch({ pipeline, bound: [{ memory, writes: false }], grid, work: 0, bindGroup });
    for (const [i, dispatch] of dispatches.entries())
      queue.dispatch({ ...dispatch, indirect: [grids, i * GRID_BYTES] });
  }

  forget(): void {
    for (const { wanted, grids } of this.#gates.values())
      for (const buffer of [wanted, grids]) this.queue.destroy(buffer);
    this.#gates.clear();
    this.#pipeline = undefined;
  }

  #gateFor(words: Uint32Array<ArrayBuffer>): Gate {
    const key = words.join();
    let gate = this.#gates.get(key);
    if (!gate) {
      const { STORAGE, COPY_DST, INDIRECT } = BufferUsage;
      gate = {
        wanted: this.device.createBuffer({ size: words.byteLength, usage: STORAGE | COPY_DST }),
        grids: this.device.createBuffer({
          size: words.byteLength - words.BYTES_PER_ELEMENT,
          usage: STORAGE | INDIRECT,
        }),
        groups: new WeakMap(),
      };
      this.device.queue.writeBuffer(gate.wanted, 0, words);
      this.#gates.set(key, gate);
    }
    return gate;
  }
}
