import { type Computation, describeInstruction, type Instruction } from "@hloom/hlo";
import { callbackSource } from "@hloom/interpreter/core";
import {
  type BufferSlice,
  ConditionalThunk,
  CopyThunk,
  CustomCallThunk,
  KernelThunk,
  SequentialThunk,
  type ShapedSlice,
  type Thunk,
  WhileThunk,
} from "@hloom/runtime";
import { leafShapes } from "@hloom/shape";
import { type Pacer, unimplemented } from "@hloom/status";
import type { Templates } from "./backend.js";
import type { Kernel } from "./kernel/loop/ir.js";
import { requirePlan } from "./kernel/plan.js";
import { getOrCreate } from "./maps.js";
import { forwardsValues } from "./memory/alias-analysis.js";
import { stageExcessArguments } from "./memory/argument-staging.js";
import { bindingsOf } from "./memory/bindings.js";
import type { BufferAssignment } from "./memory/buffer-assignment.js";
import { knownTripCount } from "./passes/while-loop.js";
import { Fingerprints } from "./queries.js";
import type { Target } from "./target.js";

/** Turns scheduled computations into thunks. Fusions that compute the same thing, as a model's layers do, share a kernel. */
export class ThunkEmitter {
  readonly kernels: Kernel[] = [];
  readonly #kernelNumbers = new Map<string, number>();
  readonly #fingerprints = new Fingerprints();

  constructor(
    private readonly target: Target,
    private readonly templates: Templates,
    private readonly pacer: Pacer,
  ) {}

  async emit(computation: Computation, assignment: BufferAssignment): Promise<SequentialThunk> {
    const thunks: Thunk[] = [];
    for (const instruction of computation.instructions) {
      const thunk = await this.#thunkFor(instruction, assignment);
      if (thunk) thunks.push(...[thunk].flat());
    }
    return new SequentialThunk({ profileAnnotation: computation.name }, thunks);
  }

  #kernelFor(fusion: Instruction<"fusion">, args: readonly BufferSlice[], { allocations }: BufferAssignment): number {
    const { target, templates, kernels } = this;
    const bindings = target.argumentPassing === "bindings" ? bindingsOf(args, allocations) : undefined;
    const plan = requirePlan(fusion);
    const key = `${this.#fingerprints.ofComputation(fusion.calls)} ${JSON.stringify([plan, bindings])}`;
    const build = (): Kernel => ({
      name: `${plan.kind}.${kernels.length}`,
      ...templates.emit(fusion, plan, target),
      bindings,
    });
    return getOrCreate(this.#kernelNumbers, key, () => kernels.push(build()) - 1);
  }

  async #thunkFor(instruction: Instruction, assignment: BufferAssignment): Promise<Thunk | Thunk[] | undefined> {
    const { name, operands } = instruction;
    if (forwardsValues(instruction) || instruction.opcode === "parameter" || instruction.opcode === "constant")
      return undefined;
    const info = { profileAnnotation: name };
    const slices = (value: Instruction) => assignment.slicesOf(value);
    switch (instruction.opcode) {
      case "fusion": {
        const homes = [...operands, instruction].flatMap(slices);
        const binds = this.target.argumentPassing === "bindings";
        const detours = binds
          ? stageExcessArguments(homes, (size) => assignment.stagingArea(size), this.target.limits)
          : [];
        const args = homes.map((home, i) => detours[i]?.staged ?? home);
        const kernel = this.#kernelFor(instruction, args, assignment);
        await this.pacer.pause();
        const copies = (from: number, to: number) => [...new Set(detours.slice(from, to))].filter((each) => !!each);
        return [
          ...copies(0, operands.length).map(({ home, staged }) => new CopyThunk(info, home, staged)),
          new KernelThunk({ profileAnnotation: `${this.kernels[kernel].name} ${name}` }, kernel, args),
          ...copies(operands.length, args.length).map(({ home, staged }) => new CopyThunk(info, staged, home)),
        ];
      }
      case "copy":
        return new CopyThunk(info, slices(operands[0])[0], slices(instruction)[0]);
      case "while": {
        const trips = knownTripCount(instruction);
        const condition =
          trips === undefined ? await this.emit(instruction.condition, assignment) : new SequentialThunk(info, []);
        const body = await this.emit(instruction.body, assignment);
        return new WhileThunk(info, name, slices(instruction.condition.root)[0], condition, body, trips);
      }
      case "conditional": {
        const branches: SequentialThunk[] = [];
        for (const branch of instruction.branchComputations) branches.push(await this.emit(branch, assignment));
        return new ConditionalThunk(info, slices(operands[0])[0], branches);
      }
      case "custom-call": {
        const shaped = (value: Instruction): ShapedSlice[] =>
          leafShapes(value.shape).map(({ shape }, i) => ({ shape, slice: slices(value)[i] }));
        return new CustomCallThunk(
          info,
          instruction.customCallTarget,
          instruction.backendConfig ?? "",
          operands.flatMap(shaped),
          shaped(instruction),
          callbackSource(instruction),
        );
      }
      default:
        throw unimplemented(`${describeInstruction(instruction)}: ${instruction.opcode} cannot be compiled`);
    }
  }
}
