import { type Computation, describeInstruction, type Instruction } from "@hloom/hlo";
import {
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
import { unimplemented } from "@hloom/status";
import { buildKernel } from "./kernel/build-kernel.js";
import { kernelKind } from "./kernel/kernel-kind.js";
import type { Kernel } from "./kernel/loop/ir.js";
import { getOrCreate } from "./maps.js";
import { forwardsValues } from "./memory/alias-analysis.js";
import type { BufferAssignment } from "./memory/buffer-assignment.js";
import { knownTripCount } from "./passes/while-loop.js";
import { Fingerprints } from "./queries.js";

/** Turns scheduled computations into thunks. Fusions that compute the same thing, as a model's layers do, share a kernel. */
export class ThunkEmitter {
  readonly kernels: Kernel[] = [];
  readonly #kernelNumbers = new Map<string, number>();
  readonly #fingerprints = new Fingerprints();

  emit(computation: Computation, assignment: BufferAssignment): SequentialThunk {
    const thunks = computation.instructions.flatMap((instruction) => this.#thunkFor(instruction, assignment) ?? []);
    return new SequentialThunk({ profileAnnotation: computation.name }, thunks);
  }

  #thunkFor(instruction: Instruction, assignment: BufferAssignment): Thunk | undefined {
    const { name, operands } = instruction;
    if (forwardsValues(instruction) || instruction.opcode === "parameter" || instruction.opcode === "constant")
      return undefined;
    const info = { profileAnnotation: name };
    const slices = (value: Instruction) => assignment.slicesOf(value);
    switch (instruction.opcode) {
      case "fusion": {
        const kernel = getOrCreate(
          this.#kernelNumbers,
          this.#fingerprints.ofComputation(instruction.calls),
          () =>
            this.kernels.push(
              buildKernel(`${kernelKind(instruction.calls).kind}.${this.kernels.length}`, instruction),
            ) - 1,
        );
        return new KernelThunk(
          { profileAnnotation: `${this.kernels[kernel].name} ${name}` },
          kernel,
          [...operands, instruction].flatMap(slices),
        );
      }
      case "copy":
        return new CopyThunk(info, slices(operands[0])[0], slices(instruction)[0]);
      case "while": {
        const trips = knownTripCount(instruction);
        const condition =
          trips === undefined ? this.emit(instruction.condition, assignment) : new SequentialThunk(info, []);
        return new WhileThunk(
          info,
          name,
          slices(instruction.condition.root)[0],
          condition,
          this.emit(instruction.body, assignment),
          trips,
        );
      }
      case "conditional":
        return new ConditionalThunk(
          info,
          slices(operands[0])[0],
          instruction.branchComputations.map((branch) => this.emit(branch, assignment)),
        );
      case "custom-call": {
        const shaped = (value: Instruction): ShapedSlice[] =>
          leafShapes(value.shape).map(({ shape }, i) => ({ shape, slice: slices(value)[i] }));
        return new CustomCallThunk(
          info,
          instruction.customCallTarget,
          instruction.backendConfig ?? "",
          operands.flatMap(shaped),
          shaped(instruction),
        );
      }
      default:
        throw unimplemented(`${describeInstruction(instruction)}: ${instruction.opcode} cannot be compiled`);
    }
  }
}
