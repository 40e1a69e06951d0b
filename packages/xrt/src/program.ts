import type { LocalClient, LocalExecutable, LocalLoadOptions, ScopedShapedBuffer } from "@hloom/client";
import { computationsPostOrder, type HloModule, type ProgramShape } from "@hloom/hlo";
import type { Executable } from "@hloom/runtime";
import { compatible, formatShape, type Shape } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import { lostBuffer, type MemoryManager, type XrtBuffer } from "./memory-manager.js";
import { assembleValue, buffersOf, type Value } from "./value.js";

function onDevice(buffer: XrtBuffer): ScopedShapedBuffer {
  if (buffer.onDevice) return buffer.onDevice;
  throw lostBuffer();
}

function wasConsumed(buffer: XrtBuffer): boolean {
  try {
    onDevice(buffer).buffer();
    return false;
  } catch {
    return true;
  }
}

/** A compiled computation. It can leave the device, and is loaded again when it next runs. */
export class Program {
  /** For each output, the number of the input array that it is written over. */
  readonly #donors: readonly (number | undefined)[];
  readonly #hasRng: boolean;
  #loaded: LocalExecutable | undefined;

  constructor(
    module: HloModule,
    private readonly executable: Executable,
    readonly shape: ProgramShape,
    private readonly client: LocalClient,
    private readonly options: LocalLoadOptions,
  ) {
    const { allocations, results } = executable.main;
    this.#donors = results.map((i) => (allocations[i].kind === "parameter" ? allocations[i].number : undefined));
    this.#hasRng = computationsPostOrder(module.entry).some(({ instructions }) =>
      instructions.some(({ opcode }) => opcode === "rng"),
    );
  }

  async load(): Promise<LocalExecutable> {
    this.#loaded ??= await this.client.load(this.executable, this.options);
    return this.#loaded;
  }

  /** Takes it off the device. */
  dispose(): void {
    this.#loaded?.dispose();
    this.#loaded = undefined;
  }

  checkCall(args: readonly Shape[], rngSeed: number): void {
    const { name } = this.executable;
    const { parameters } = this.shape;
    if (args.length !== parameters.length)
      throw invalidArgument(`expected ${parameters.length} inputs for ${name}, got ${args.length}.`);
    for (const [i, shape] of args.entries()) {
      if (!compatible(parameters[i], shape))
        throw invalidArgument(
          `input ${i} of ${name}: expected ${formatShape(parameters[i])}, got ${formatShape(shape)}.`,
        );
    }
    if (rngSeed !== 0 && this.#hasRng)
      throw unimplemented(
        `rng_seed is not implemented, and ${name} has an rng op. Use rng-bit-generator, with a state.`,
      );
  }

  /**
   * The caller retains the result before it awaits anything. With `inPlace`, an aliased output is its input's buffer,
   * and without it no input changes.
   */
  async run(memory: MemoryManager, args: readonly Value[], inPlace: boolean): Promise<Value> {
    const inputs = args.flatMap(buffersOf);
    const targets = this.#donors.map((number) => (inPlace && number !== undefined ? inputs[number] : undefined));
    const overwritten = new Set<XrtBuffer>();
    for (const target of targets) {
      if (target && overwritten.has(target))
        throw invalidArgument(`two outputs of ${this.executable.name} are aliased to inputs that share one buffer.`);
      if (target) overwritten.add(target);
    }
    const uses = new Map<XrtBuffer, number>();
    for (const buffer of inputs) uses.set(buffer, (uses.get(buffer) ?? 0) + 1);
    // A view is copied before it is written over, so a buffer that is passed twice keeps its value for the other use.
    const pass = (buffer: XrtBuffer) =>
      overwritten.has(buffer) && uses.get(buffer) === 1 ? onDevice(buffer) : onDevice(buffer).subShapedBuffer();

    const outputs = await memory.withRoom(new Set(inputs), async () => {
      try {
        const loaded = await this.load();
        return await loaded.run(inputs.map(pass));
      } catch (error) {
        for (const buffer of overwritten) if (wasConsumed(buffer)) memory.place(buffer, {});
        throw error;
      }
    });
    const buffers = outputs.decomposeTuple().map((output, i) => {
      const target = targets[i];
      if (target) memory.place(target, { onDevice: output });
      return target ?? memory.adopt(output);
    });
    return assembleValue(this.shape.result, buffers);
  }
}
