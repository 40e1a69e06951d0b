import type { LoadedExecutable, Profile, ProfileEvent, Threads, ThunkProfile } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { unlessAborted } from "@hloom/status";
import type { ArraySpec } from "@hloom/tree";
import { type Description, type LoadedProgram, ONE_THREAD, type Origin, type Report } from "../loaded-program.js";
import type { ProgramOptions } from "../options.js";
import { type BackendChoice, StaticProgram } from "../static-program.js";
import type { ClusterHost, Clusters, GraphStep } from "./graph-program.js";
import { Turns } from "./turns.js";

/** As for one executable. */
const MAX_EVENTS = 100_000;

/** The profiles of the clusters of one run, each of which started at its own time. */
function joinProfiles(parts: readonly (Profile & { start: number })[], milliseconds: number): Profile {
  const thunks = new Map<string, ThunkProfile>();
  for (const thunk of parts.flatMap((part) => part.thunks)) {
    const { calls = 0, milliseconds = 0, selfMilliseconds = 0 } = thunks.get(thunk.name) ?? {};
    thunks.set(thunk.name, {
      ...thunk,
      calls: calls + thunk.calls,
      milliseconds: milliseconds + thunk.milliseconds,
      selfMilliseconds: selfMilliseconds + thunk.selfMilliseconds,
    });
  }
  const events = parts.flatMap(({ events, start }) =>
    events.map((event): ProfileEvent => ({ ...event, start: event.start + start })),
  );
  return {
    milliseconds,
    thunks: Array.from(thunks.values()).sort((a, b) => b.selfMilliseconds - a.selfMilliseconds),
    events: events.slice(0, MAX_EVENTS),
    droppedEvents: parts.reduce((sum, part) => sum + part.droppedEvents, Math.max(events.length - MAX_EVENTS, 0)),
  };
}

/** A graph as clusters, each of which is cached and given a backend as any program is. It describes its last run. */
export class ClusteredProgram implements Description {
  outputs: readonly ArraySpec[];
  readonly #turns = new Turns();
  readonly #programs = new WeakMap<LoadedExecutable, LoadedProgram>();
  #launched: readonly LoadedProgram[] = [];
  #clusters: Clusters | undefined;

  constructor(
    private readonly step: GraphStep,
    private readonly constants: Readonly<Record<number, HostArray>>,
    private readonly choice: BackendChoice,
    private readonly options: ProgramOptions,
  ) {
    this.outputs = step.outputs;
  }

  get backend(): string {
    const own = this.choice.backend ?? this.choice.client.platform;
    return this.#launched.find(({ backend }) => backend !== own)?.backend ?? own;
  }

  get origin(): Origin {
    return this.#launched.length > 0 && this.#launched.every(({ origin }) => origin === "cache") ? "cache" : "compiler";
  }

  get threads(): Threads {
    const [most] = this.#launched.map(({ threads }) => threads).sort((a, b) => b.count - a.count);
    return most ?? { ...ONE_THREAD, detail: "No cluster has run yet." };
  }

  report(): Report {
    const reports = this.#launched.map((program) => program.report());
    const total = (part: keyof Report["memory"]) => reports.reduce((sum, { memory }) => sum + memory[part], 0);
    const code = reports.find((report) => report.code)?.code;
    return {
      ...(code && { code }),
      kernels: reports.flatMap(({ kernels }) => kernels),
      hostCalls: [...(this.#clusters?.hostOps ?? []), ...reports.flatMap(({ hostCalls }) => hostCalls)],
      copies: reports.reduce((sum, { copies }) => sum + copies, 0),
      memory: {
        inputs: total("inputs"),
        outputs: total("outputs"),
        constants: total("constants"),
        temporaries: total("temporaries"),
      },
      clusters: this.#clusters?.clusters ?? [],
    };
  }

  /** `inputs` must stay as they are until it ends. */
  run(inputs: Promise<readonly HostArray[]>, signal: AbortSignal | undefined): Promise<HostArray[]> {
    return this.#run(inputs, signal, async (loaded, arrays) => loaded.run(arrays, { signal }));
  }

  async profile(inputs: Promise<readonly HostArray[]>, signal: AbortSignal | undefined) {
    const began = performance.now();
    const parts: (Profile & { start: number })[] = [];
    const outputs = await this.#run(inputs, signal, async (loaded, arrays) => {
      const start = performance.now() - began;
      const { outputs, ...profile } = await loaded.profile(arrays, { signal });
      parts.push({ ...profile, start });
      return outputs;
    });
    return { ...joinProfiles(parts, performance.now() - began), outputs };
  }

  /** Not while a run is under way. */
  dispose(): void {
    this.#clusters?.dispose();
  }

  #run(
    given: Promise<readonly HostArray[]>,
    signal: AbortSignal | undefined,
    launch: (loaded: LoadedExecutable, inputs: readonly HostArray[]) => Promise<HostArray[]>,
  ): Promise<HostArray[]> {
    return this.#turns.take(async (before) => {
      const inputs = await given;
      if (before) await unlessAborted("The run", signal, before);
      this.#clusters ??= await this.step.toClusters(this.constants, await this.#host());
      const launched = new Set<LoadedProgram>();
      const outputs = await this.#clusters.run(inputs, {
        signal,
        launch: (loaded, arrays) => {
          launched.add(this.#programs.get(loaded) as LoadedProgram);
          return launch(loaded, arrays);
        },
      });
      this.#launched = Array.from(launched);
      this.outputs = outputs.map(({ dtype, shape }, i) => ({ name: this.step.outputs[i].name, dtype, shape }));
      return outputs;
    });
  }

  async #host(): Promise<ClusterHost> {
    const { choice, options } = this;
    const isCached = options.cache !== undefined && choice.client.backend;
    const cache = isCached
      ? new (await import("../program-cache.js")).ProgramCache(options, { announces: false })
      : undefined;
    return {
      client: choice.client,
      load: async (module) => {
        const facts = { inputs: [], outputNames: [] };
        const program = await new StaticProgram(facts, { toHlo: () => module, cache }, options).place(choice);
        this.#programs.set(program.loaded, program);
        return program.loaded;
      },
    };
  }
}
