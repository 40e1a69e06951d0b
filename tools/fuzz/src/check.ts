import { defineBackend } from "@hloom/compiler";
import { evaluateModule } from "@hloom/interpreter";
import { type Executable, LoadedExecutable, ResidentArray } from "@hloom/runtime";
import { flattenLiteral, type HostArray, leafShapes } from "@hloom/shape";
import { firstDifference } from "./compare.js";
import { evaluateStage, PassLog, preparedValues } from "./pass-log.js";
import { type Program, resultTolerances } from "./program.js";
import type { Target } from "./targets.js";

export interface Fault {
  /** Such as `pass fusion` or `results`. Shrinking keeps it the same. */
  readonly place: string;
  readonly message: string;
}

export interface Outcome {
  readonly fault?: Fault;
  readonly kernels: number;
  /** How many passes changed the module and were then checked by interpreting it. */
  readonly passes: number;
}

/** One program on one target. `place` says how far it has got. */
class Trial {
  place = "interpreter";
  kernels = 0;
  passes = 0;
  readonly #inputs: readonly HostArray[];
  readonly #unbound: readonly HostArray[];
  readonly #tolerances: readonly number[];
  #expected: readonly HostArray[] = [];
  #firstResults: readonly HostArray[] | undefined;

  constructor(
    private readonly program: Program,
    private readonly target: Target,
  ) {
    this.#inputs = flattenLiteral(program.args);
    this.#unbound = this.#inputs.filter((array) => !program.bound.has(array));
    this.#tolerances = resultTolerances(program);
  }

  async run(interpretsPasses: boolean): Promise<void> {
    const { module, args } = this.program;
    const { device, threadCounts } = this.target;
    const buffersBefore = device.liveBuffers;
    this.#expected = flattenLiteral(evaluateModule(module, args));
    const log = new PassLog(interpretsPasses);
    const executable = await this.#compile(log);
    this.kernels = executable.code.kernels.length;

    const loaded: LoadedExecutable[] = [];
    try {
      device.usePoison(0);
      this.place = "load";
      for (const threads of threadCounts) loaded.push(await LoadedExecutable.load(executable, device, { threads }));
      if (interpretsPasses) await this.#checkPasses(log, executable);
      for (const [i, each] of loaded.entries()) await this.#checkRun(each, `with ${threadCounts[i]} thread(s)`);
      device.usePoison(1);
      await this.#checkRun(loaded[loaded.length - 1], "in a second run");
    } finally {
      for (const each of loaded) each.dispose();
    }
    if (device.liveBuffers !== buffersBefore)
      this.#fail("memory", `${device.liveBuffers - buffersBefore} buffers were never freed`);
  }

  #fail(place: string, message: string): never {
    this.place = place;
    throw new Error(message);
  }

  async #compile(log: PassLog): Promise<Executable> {
    const { module, bound, limits, optionalFeatures } = this.program;
    const backend = this.target.backend(optionalFeatures);
    const constants = Object.fromEntries([...this.#inputs.entries()].filter(([, array]) => bound.has(array)));
    try {
      return await this.target.compile(
        module,
        defineBackend({ ...backend, target: { ...backend.target, limits: { ...backend.target.limits, ...limits } } }),
        { constants, onPass: log.onPass },
      );
    } finally {
      this.place = log.rejected ? `verifier after ${log.rejected}` : "compile";
    }
  }

  /** Each stage must give the original's results. So the first that does not is the work of one pass alone. */
  async #checkPasses({ stages }: PassLog, executable: Executable): Promise<void> {
    this.place = "prepare";
    const prepared = await preparedValues(executable, stages[stages.length - 1], this.target.device);
    let isBound = false;
    for (const stage of stages) {
      this.place = `pass ${stage.pass}`;
      isBound ||=
        stage.module.entry.parameters().flatMap(({ shape }) => leafShapes(shape)).length !== this.#inputs.length;
      const results = evaluateStage(stage, isBound ? [...this.#unbound, ...prepared] : this.#inputs);
      const difference = firstDifference(this.#expected, results, this.#tolerances);
      if (difference) this.#fail(this.place, difference);
      this.passes++;
    }
  }

  async #checkRun(loaded: LoadedExecutable, when: string): Promise<void> {
    this.place = "run";
    const donated = loaded.executable.main.allocations.flatMap((role) =>
      role.kind === "parameter" && role.donated ? [role.number] : [],
    );
    const args = await Promise.all(this.#unbound.map((array) => ResidentArray.upload(this.target.device, array)));
    try {
      const results = await loaded.run(args);
      const difference = firstDifference(this.#expected, results, this.#tolerances);
      if (difference) this.#fail("results", `${when}, ${difference}`);

      const after = await Promise.all(args.map((array, i) => (donated.includes(i) ? this.#unbound[i] : array.read())));
      const change = firstDifference(this.#unbound, after);
      if (change) this.#fail("arguments", `${when}, an argument that was not donated changed: ${change}`);

      const drift = this.target.isRepeatable && this.#firstResults && firstDifference(this.#firstResults, results);
      if (drift) this.#fail("repeatability", `${when}, the bits are not those of the first run: ${drift}`);
      this.#firstResults ??= results;
    } finally {
      for (const array of args) array.dispose();
    }
  }
}

/** Compiles and runs a program, and says where it first departs from the interpreter. */
export async function check(program: Program, target: Target, interpretsPasses = true): Promise<Outcome> {
  const trial = new Trial(program, target);
  const fault = await trial.run(interpretsPasses).then(
    () => undefined,
    (error: unknown) => ({ place: trial.place, message: error instanceof Error ? error.message : String(error) }),
  );
  return { fault, kernels: trial.kernels, passes: trial.passes };
}
