import { type AdapterDescription, describeAdapter, requestGpuDevice, WebGpuDevice } from "@hloom/backend-webgpu/device";
import { assertClose, instantiate, MIN_ROUNDS } from "./measure.js";
import { median } from "./statistics.js";
import { formatColumns } from "./table.js";
import type { Size, Workload } from "./workloads.js";

export interface GpuMeasurement {
  readonly name: string;
  /** Of one run. */
  readonly dispatches: number;
  readonly submissions: number;
  /** With inputs and results on the device. Only hardware is timed. */
  readonly runMs?: number;
  readonly gflops?: number;
}

export interface GpuReport {
  readonly adapter: AdapterDescription;
  readonly workloads: readonly GpuMeasurement[];
}

/** A run's answer is checked against the CPU's. Without `budgetMs` nothing is timed. */
async function measureOnGpu(
  workload: Workload,
  device: WebGpuDevice,
  size: Size,
  budgetMs?: number,
): Promise<GpuMeasurement> {
  const { name } = workload;
  const { inputs, flops, build } = instantiate(workload, size);
  const cpu = await build({ backend: "cpu" });
  const [expected] = await cpu.run(inputs).finally(() => cpu.dispose());
  const fn = await build({ backend: "webgpu", gpuDevice: device.gpuDevice });
  const resident = await Promise.all(inputs.map((input) => fn.upload(input)));
  try {
    const before = device.counters;
    assertClose(`${name} on webgpu, against the CPU`, (await fn.run(resident))[0], expected);
    const { dispatches, submissions } = device.counters;
    const counts = { name, dispatches: dispatches - before.dispatches, submissions: submissions - before.submissions };
    if (budgetMs === undefined) return counts;
    const times: number[] = [];
    for (const deadline = performance.now() + budgetMs; times.length < MIN_ROUNDS || performance.now() < deadline; ) {
      const start = performance.now();
      for (const result of await fn.runOnDevice(resident)) result.dispose();
      times.push(performance.now() - start);
    }
    return { ...counts, runMs: median(times), gflops: flops / median(times) / 1e6 };
  } finally {
    for (const held of [...resident, fn]) held.dispose();
  }
}

export async function measureGpu(workloads: readonly Workload[], size: Size, budgetMs: number): Promise<GpuReport> {
  const device = WebGpuDevice.of(await requestGpuDevice());
  const adapter = describeAdapter(device.gpuDevice.adapterInfo);
  const measurements: GpuMeasurement[] = [];
  try {
    for (const workload of workloads)
      measurements.push(await measureOnGpu(workload, device, size, adapter.software ? undefined : budgetMs));
  } finally {
    device.gpuDevice.destroy();
  }
  return { adapter, workloads: measurements };
}

export function formatGpuReport({ adapter, workloads }: GpuReport): string {
  const table = formatColumns(workloads, {
    workload: (row) => row.name,
    dispatches: (row) => String(row.dispatches),
    submissions: (row) => String(row.submissions),
    ...(adapter.software
      ? {}
      : { "run ms": (row) => `${row.runMs?.toFixed(2)}`, "GFLOP/s": (row) => `${row.gflops?.toFixed(1)}` }),
  });
  const caveat = adapter.software ? "\nThis adapter is software, so GPU speed is unmeasured." : "";
  return `webgpu on ${adapter.name}${caveat}\n\n${table}`;
}
