import type { BufferSlice, DeviceMemory, KernelLibrary } from "@hloom/runtime";
import type { GpuMemory } from "./buffer-pool.js";
import type { CommandQueue } from "./command-queue.js";
import type { FaultMonitor } from "./fault-monitor.js";
import { BufferUsage } from "./flags.js";
import { gridOf, type ShaderKernel } from "./kernel-abi.js";
import type { Pipeline } from "./pipeline-cache.js";

export interface LoadedKernel extends Pipeline {
  readonly bindings: ShaderKernel["bindings"];
  readonly taskCount: number;
}

/** One place in a program where a kernel is launched. */
interface LaunchSite {
  readonly table: GPUBuffer;
  /** The last used first. */
  readonly groups: { readonly buffers: readonly GPUBuffer[]; readonly group: GPUBindGroup }[];
}

/** Enough for state that goes back and forth between buffers, and for a few runs that overlap. */
const GROUPS_PER_SITE = 4;

/** The kernels of one executable, with the bind groups that their launches have needed. */
export class ShaderLibrary implements KernelLibrary {
  readonly #sites = new Map<readonly BufferSlice[], LaunchSite>();
  /** By their contents, which many sites share. */
  readonly #tables = new Map<string, GPUBuffer>();
  #faultCount: number;

  constructor(
    private readonly device: GPUDevice,
    private readonly monitor: FaultMonitor,
    private readonly queue: CommandQueue,
    private readonly kernels: readonly LoadedKernel[],
    private readonly onDispose: () => void,
  ) {
    this.#faultCount = monitor.faultCount;
  }

  launch(index: number, args: readonly BufferSlice[], memories: readonly DeviceMemory[]): void {
    const kernel = this.kernels[index];
    if (kernel.taskCount === 0) return;
    if (this.#faultCount !== this.monitor.faultCount) this.#forget();
    const buffers = kernel.bindings.map(({ argument, readOnly }) => {
      const memory = memories[args[argument].allocation] as GpuMemory;
      this.queue.use(memory, !readOnly);
      return memory.block.buffer;
    });
    this.queue.dispatch({
      pipeline: kernel.pipeline,
      grid: gridOf(kernel.taskCount),
      bindGroup: () => this.#bindGroup(kernel, args, buffers),
    });
  }

  dispose(): void {
    // Commands that are not yet submitted may still make tables.
    this.queue.flush();
    this.#forget();
    this.onDispose();
  }

  #forget(): void {
    for (const table of this.#tables.values()) this.queue.destroy(table);
    this.#tables.clear();
    this.#sites.clear();
    this.#faultCount = this.monitor.faultCount;
  }

  #bindGroup({ layout }: LoadedKernel, args: readonly BufferSlice[], buffers: readonly GPUBuffer[]): GPUBindGroup {
    const { table, groups } = this.#siteOf(args);
    const at = groups.findIndex((known) => known.buffers.every((buffer, i) => buffer === buffers[i]));
    if (at > 0) groups.unshift(groups.splice(at, 1)[0]);
    else if (at < 0) {
      const entries = [table, ...buffers].map((buffer, binding) => ({ binding, resource: { buffer } }));
      groups.unshift({ buffers, group: this.device.createBindGroup({ layout, entries }) });
      groups.splice(GROUPS_PER_SITE);
      this.queue.counters.bindGroups++;
    }
    return groups[0].group;
  }

  #siteOf(args: readonly BufferSlice[]): LaunchSite {
    let site = this.#sites.get(args);
    if (!site) {
      site = { table: this.#tableOf(args), groups: [] };
      this.#sites.set(args, site);
    }
    return site;
  }

  #tableOf(args: readonly BufferSlice[]): GPUBuffer {
    const words = new Uint32Array(Math.ceil((args.length + 1) / 4) * 4);
    for (const [i, { offset }] of args.entries()) words[i + 1] = offset;
    const key = words.join();
    let table = this.#tables.get(key);
    if (!table) {
      table = this.device.createBuffer({ size: words.byteLength, usage: BufferUsage.UNIFORM | BufferUsage.COPY_DST });
      this.device.queue.writeBuffer(table, 0, words);
      this.#tables.set(key, table);
    }
    return table;
  }
}
