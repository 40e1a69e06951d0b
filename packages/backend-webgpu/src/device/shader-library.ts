import type { BufferSlice, DeviceMemory, KernelLibrary } from "@hloom/runtime";
import type { GpuMemory } from "./buffer-pool.js";
import type { CommandQueue, Dispatch } from "./command-queue.js";
import type { FaultMonitor } from "./fault-monitor.js";
import { BufferUsage } from "./flags.js";
import { Gates } from "./gates.js";
import { gridOf, type ShaderKernel } from "./kernel-abi.js";
import type { Pipeline } from "./pipeline-cache.js";

export interface LoadedKernel extends Pipeline, Omit<ShaderKernel, "source"> {
  readonly taskCount: number;
}

/** One place in a program where a kernel, or a piece of a long one, is launched. */
interface LaunchSite {
  readonly table: GPUBuffer;
  /** The last used first. */
  readonly groups: { readonly buffers: readonly GPUBuffer[]; readonly group: GPUBindGroup }[];
}

/** For code that was saved with no estimate. */
const UNKNOWN_TASK_WORK = 2 ** 17;

/** Enough for state that goes back and forth between buffers, and for a few runs that overlap. */
const GROUPS_PER_SITE = 4;

/** The kernels of one executable, with the bind groups that their launches have needed. */
export class ShaderLibrary implements KernelLibrary {
  readonly #sites = new Map<readonly BufferSlice[], LaunchSite[]>();
  /** By their contents, which many sites share. */
  readonly #tables = new Map<string, GPUBuffer>();
  readonly #gates: Gates;
  /** The launches that are gathered for a gate. */
  #gated: Dispatch[] | undefined;
  #faultCount: number;

  constructor(
    private readonly device: GPUDevice,
    private readonly monitor: FaultMonitor,
    private readonly queue: CommandQueue,
    private readonly kernels: readonly LoadedKernel[],
    private readonly onDispose: () => void,
  ) {
    this.#faultCount = monitor.faultCount;
    this.#gates = new Gates(device, queue);
  }

  launch(index: number, args: readonly BufferSlice[], memories: readonly DeviceMemory[]): void {
    const kernel = this.kernels[index];
    if (kernel.taskCount === 0) return;
    if (this.#faultCount !== this.monitor.faultCount) this.#forget();
    const bound = kernel.bindings.map(({ argument, readOnly }) => ({
      memory: memories[args[argument].allocation] as GpuMemory,
      writes: !readOnly,
    }));
    const buffers = bound.map(({ memory }) => memory.block.buffer);
    const { pipeline, taskCount, taskWork = UNKNOWN_TASK_WORK, tasksPerDispatch = taskCount } = kernel;
    for (let first = 0; first < taskCount; first += tasksPerDispatch) {
      const tasks = Math.min(tasksPerDispatch, taskCount - first);
      const dispatch: Dispatch = {
        pipeline,
        bound,
        grid: gridOf(tasks),
        work: tasks * taskWork,
        bindGroup: () => this.#bindGroup(kernel, this.#siteOf(args, first / tasksPerDispatch, first), buffers),
      };
      if (this.#gated) this.#gated.push(dispatch);
      else this.queue.dispatch(dispatch);
    }
  }

  launchIf(predicate: BufferSlice, memories: readonly DeviceMemory[], launches: () => void): void {
    const gated: Dispatch[] = [];
    this.#gated = gated;
    try {
      launches();
    } finally {
      this.#gated = undefined;
    }
    this.#gates.dispatchIf(memories[predicate.allocation] as GpuMemory, predicate.offset, gated);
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
    this.#gates.forget();
    this.#sites.clear();
    this.#faultCount = this.monitor.faultCount;
  }

  #bindGroup({ layout }: LoadedKernel, { table, groups }: LaunchSite, buffers: readonly GPUBuffer[]): GPUBindGroup {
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

  #siteOf(args: readonly BufferSlice[], piece: number, firstTask: number): LaunchSite {
    const sites = this.#sites.get(args) ?? [];
    this.#sites.set(args, sites);
    sites[piece] ??= { table: this.#tableOf(args, firstTask), groups: [] };
    return sites[piece];
  }

  #tableOf(args: readonly BufferSlice[], firstTask: number): GPUBuffer {
    const words = new Uint32Array(Math.ceil((args.length + 2) / 4) * 4);
    words.set([...args.map(({ offset }) => offset), firstTask], 1);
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
