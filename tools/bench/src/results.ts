// What a run measures, which is also what `--json` prints.

import type { GpuTraffic } from "./gpu-traffic.js";
import type { Row } from "./table.js";
import type { GpuReport } from "./webgpu.js";

export const PEERS = { ort: "ORT", tfjs: "TF.js", jaxjs: "jax-js" } as const;
export type Peer = keyof typeof PEERS;
/** `wasm` is hloom's own, beside its native code. */
export type Rival = Peer | "xla" | "wasm";
/** What hloom and ONNX Runtime run as. */
export type Code = "wasm" | "native";
/** The sections that hold contests. */
export type ContestSection = "native" | "race" | "programs" | "shapes";

/** In a new process. */
export interface Start {
  /** From before the import to the first result. */
  readonly coldMs: number;
  /** The most that the process had resident by then. */
  readonly peakBytes: number;
  /** Of hloom: the time of `compile()`, and where it got its code. */
  readonly compileMs?: number;
  readonly origin?: string;
}

export interface Standing {
  readonly ms: number;
  /** Its time over hloom's, so above 1 hloom is faster. */
  readonly ratio: number;
}

export interface Contest {
  readonly name: string;
  readonly about: string;
  /** By default Wasm. */
  readonly code?: Code;
  readonly ms: number;
  readonly rivals: Partial<Record<Rival, Standing>>;
  /** Of the two limits of the machine, the one that hloom came nearer to. `rate` is what it reached, per second. */
  readonly peak: { readonly bound: "flops" | "bytes"; readonly rate: number; readonly share: number };
  readonly start: { readonly hloom: Start; readonly ort?: Start; readonly wasm?: Start };
}

export interface Usage {
  readonly device: number;
  readonly heap: number;
  readonly resident: number;
}

export interface Figure {
  readonly name: string;
  readonly what: string;
  readonly value: number;
  readonly unit: string;
  /** The most that `value` should be. */
  readonly budget?: number;
  readonly detail?: string;
}

export interface Results {
  cpu: string;
  node: string;
  threads: number;
  fma?: boolean;
  /** Of the peers and of JAX. */
  versions: Record<string, string>;
  native?: Contest[];
  race?: Contest[];
  programs?: Contest[];
  shapes?: Contest[];
  tfjs?: Figure[];
  overheads?: Figure[];
  scale?: Figure[];
  /** The section `kernels`. */
  workloads: Row[];
  webgpu?: GpuReport;
  gpuTraffic?: GpuTraffic[];
  /** What was not measured, and why. */
  notes: string[];
  /** The wrong results and crashes. With any, the exit status is 1. */
  failures: string[];
}

/** Native XLA is a peer of native code alone. */
export function fastestPeer({ rivals, code }: Contest): (Standing & { title: string }) | undefined {
  const titles = Object.entries({ ...PEERS, ...(code === "native" && { xla: "XLA" }) }) as [Rival, string][];
  const standings = titles.flatMap(([peer, title]) => (rivals[peer] ? { ...rivals[peer], title } : []));
  return standings.sort((a, b) => a.ratio - b.ratio)[0];
}
