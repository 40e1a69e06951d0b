import { DeviceCompilationProfiler } from "@hloom/cache";
import { type LocalClient, LocalExecutable } from "@hloom/client";
import type { HloModule } from "@hloom/hlo";
import type { LoadedExecutable } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import type { ClusteredGraph, ClusterRunner, CompilationResult } from "@hloom/tf2xla";
import { type DeviceCompilerOptions, XlaDeviceCompilerClient } from "../compiler-client.js";
import { CompiledCluster, type Launcher, type Services } from "./compiled-cluster.js";

/** Where clusters run. */
export interface ClusterHost {
  readonly client: LocalClient;
  /** Compiles and loads, on the device of `client` or on a better one. */
  load(module: HloModule): Promise<LoadedExecutable>;
}

export type ClusterRunOptions = Launcher;

export interface ClusterReport {
  readonly name: string;
  /** How many of the graph's nodes it has. A call counts as one. */
  readonly nodes: number;
  readonly runs: number;
  readonly compilations: number;
  /** How many of its runs were of shapes that were not worth compiling. */
  readonly interpreted: number;
}

class HostedClient extends XlaDeviceCompilerClient {
  constructor(private readonly host: ClusterHost) {
    super(host.client);
  }

  override async buildExecutable(_: DeviceCompilerOptions, { module }: CompilationResult): Promise<LocalExecutable> {
    const loaded = await this.host.load(module);
    return new LocalExecutable({ device: loaded.device, deviceOrdinal: 0 }, loaded, this.client.programShape(module));
  }
}

/** Runs a `ClusteredGraph`, with a `DeviceCompiler` for each of its clusters. It takes one run at a time. */
export class ClusterJit {
  readonly #services: Services;
  readonly #clusters = new Map<string, CompiledCluster>();
  readonly #hostOps = new Map<string, { name: string; target: string }>();

  constructor(
    private readonly graph: ClusteredGraph,
    host: ClusterHost,
  ) {
    const profiler = new DeviceCompilationProfiler();
    this.#services = { options: graph.compilerOptions, client: new HostedClient(host), profiler };
  }

  /** Those that runs have reached so far. */
  get clusters(): ClusterReport[] {
    return Array.from(this.#clusters.values(), ({ cluster, compilations, interpreted }) => ({
      name: cluster.name,
      nodes: cluster.nodeCount,
      runs: this.#services.profiler.getCompileStats(cluster)?.executionCount ?? 0,
      compilations,
      interpreted,
    }));
  }

  /** Each by its node and its op. */
  get hostOps(): { name: string; target: string }[] {
    return Array.from(this.#hostOps.values());
  }

  run(inputs: readonly HostArray[], options: ClusterRunOptions): Promise<HostArray[]> {
    const runner: ClusterRunner = {
      run: (cluster, args, values) => {
        const compiled = this.#clusters.get(cluster.name) ?? new CompiledCluster(cluster, this.#services);
        this.#clusters.set(cluster.name, compiled);
        return compiled.run(args, values, options);
      },
      forget: ({ name }) => {
        this.#clusters.get(name)?.dispose();
        this.#clusters.delete(name);
      },
      onHostOp: (name, target) => this.#hostOps.set(`${target} ${name}`, { name, target }),
    };
    return this.graph.run(inputs, runner, options.signal);
  }

  /** Not while a run is under way. */
  dispose(): void {
    for (const compiled of this.#clusters.values()) compiled.dispose();
  }
}
