import type { Computation, HloModule, Instruction } from "@hloom/hlo";
import type { BufferAllocation, BufferSlice } from "@hloom/runtime";
import { byteSize, bytesOf, type TypedArray } from "@hloom/shape";
import { getOrCreate, lookUp } from "../maps.js";
import { constantArray } from "../queries.js";
import type { BackendLimits } from "../target.js";
import { AliasAnalysis, forwardsValues, type HloValue } from "./alias-analysis.js";
import { simulateHeap } from "./heap-simulator.js";
import { donorsOf, inputValues } from "./result-slots.js";

/** Memory that holds one value after another: a whole allocation, or with none a part of the arena. */
interface HloBuffer {
  allocation?: number;
  offset: number;
  readonly size: number;
  readonly start: number;
  end: number;
}

/** Where every value of a scheduled module lies. Copy insertion has made sure that the aliasing it asks for is safe. */
export class BufferAssignment {
  readonly allocations: BufferAllocation[] = [];
  /** The allocation of each result. */
  readonly results: readonly number[];
  readonly #buffers = new Map<Instruction, readonly HloBuffer[]>();
  readonly #constants = new Map<TypedArray, HloBuffer>();
  readonly #temporaries: HloBuffer[] = [];
  /** One clock runs through loops and branches too, so that their temporaries share the arena. */
  #clock = 0;
  #stagingArea: number | undefined;

  /** The entry's parameters from `argumentCount` on are the results of the prepare programs. */
  constructor(module: HloModule, argumentCount: number, limits: BackendLimits) {
    const { entry } = module;
    const donors = donorsOf(module);
    const donated = new Set(donors.values());
    const inputs = entry.parameters().map(({ shape, number }) => {
      const role =
        number < argumentCount
          ? ({ kind: "parameter", number, donated: donated.has(number) } as const)
          : ({ kind: "prepared", index: number - argumentCount } as const);
      return this.#allocate({ ...role, size: byteSize(shape) });
    });
    const outputs = entry.root.operands.map(
      ({ shape }, i) => inputs[donors.get(i) ?? -1] ?? this.#allocate({ kind: "output", size: byteSize(shape) }),
    );
    this.results = outputs.map((buffer) => sliceOf(buffer).allocation);
    this.#assign(entry, inputs, outputs);

    const { places, chunkSizes } = simulateHeap(this.#temporaries, limits);
    const arena = chunkSizes.map((size) => this.#allocate({ kind: "temp", size }));
    for (const [i, { chunk, offset }] of places.entries())
      Object.assign(this.#temporaries[i], { allocation: arena[chunk].allocation, offset });
  }

  /** One slice for an array, and one for each element of a tuple. */
  slicesOf(instruction: Instruction): BufferSlice[] {
    return lookUp(this.#buffers, instruction).map(sliceOf);
  }

  /** An allocation for the arguments that a kernel cannot bind, which is made to hold at least `size` bytes. */
  stagingArea(size: number): number {
    this.#stagingArea ??= this.allocations.length;
    const before = this.allocations[this.#stagingArea]?.size ?? 0;
    this.allocations[this.#stagingArea] = { kind: "temp", size: Math.max(size, before) };
    return this.#stagingArea;
  }

  #allocate(allocation: BufferAllocation): HloBuffer {
    return { allocation: this.allocations.push(allocation) - 1, offset: 0, size: allocation.size, start: 0, end: 0 };
  }

  #assign(computation: Computation, inputs: readonly HloBuffer[], outputs: readonly HloBuffer[]): void {
    const analysis = new AliasAnalysis(computation);
    const buffers = new Map<HloValue, HloBuffer>(
      outputs.map((buffer, i) => [analysis.originOf(analysis.results[i]), buffer]),
    );
    for (const [i, value] of inputValues(computation, analysis).entries()) buffers.set(value, inputs[i]);
    /** The temporaries made here, whose memory a later value may take over. */
    const own = new Set<HloBuffer>();

    const bufferFor = (value: HloValue, operands: readonly HloValue[], taken: Set<HloBuffer>): HloBuffer => {
      if (value.overwrites) return lookUp(buffers, value.overwrites);
      const literal = constantArray(value.instruction);
      if (literal)
        return getOrCreate(this.#constants, literal.data, () =>
          this.#allocate({ kind: "constant", bytes: bytesOf(literal), size: byteSize(value.shape) }),
        );
      const dying = operands.find((operand) => {
        const buffer = lookUp(buffers, operand);
        return (
          operand.lastUse === value.position &&
          own.has(buffer) &&
          !taken.has(buffer) &&
          analysis.mayShare(value, operand)
        );
      });
      const buffer = dying
        ? lookUp(buffers, dying)
        : { offset: 0, size: byteSize(value.shape), start: this.#clock, end: this.#clock };
      if (!dying) this.#temporaries.push(buffer);
      own.add(buffer);
      taken.add(buffer);
      return buffer;
    };

    for (const instruction of computation.instructions) {
      const operands = forwardsValues(instruction) ? [] : analysis.operandValues(instruction);
      const taken = new Set<HloBuffer>();
      this.#clock++;
      const results = analysis
        .valuesOf(instruction)
        .map((value) => getOrCreate(buffers, value, () => bufferFor(value, operands, taken)));
      this.#buffers.set(instruction, results);
      if (instruction.opcode === "while") {
        this.#assign(instruction.condition, results, []);
        this.#assign(instruction.body, results, results);
      } else if (instruction.opcode === "conditional") {
        for (const [i, branch] of instruction.branchComputations.entries())
          this.#assign(branch, lookUp(this.#buffers, instruction.operands[i + 1]), results);
      }
      for (const value of operands) lookUp(buffers, value).end = this.#clock;
      if (!forwardsValues(instruction)) for (const buffer of results) buffer.end = this.#clock;
    }
    this.#clock++;
    for (const value of analysis.results) lookUp(buffers, value).end = this.#clock;
  }
}

const sliceOf = ({ allocation = -1, offset, size }: HloBuffer): BufferSlice => ({ allocation, offset, size });
