import {
  cloneModule,
  computationsPostOrder,
  describeInstruction,
  type HloModule,
  type Instruction,
  NameKeeper,
} from "@hloom/hlo";
import { checkSupported } from "@hloom/interpreter/core";
import type { CustomCalls } from "@hloom/linalg";
import { allThunks, type Executable, type Program } from "@hloom/runtime";
import { byteSize, elementCount, formatShape, type HostArray, leafShapes } from "@hloom/shape";
import { HloomError, Pacer, unimplemented } from "@hloom/status";
import type { Pass } from "./backend.js";
import { isNumerical } from "./expanders/linear-algebra.js";
import { isPrologue } from "./fusion/fusible.js";
import { loadF64Functions } from "./kernel/lower/float-ops.js";
import { type Backend, definitionOf, type Kernel, withIntegerAddresses } from "./legacy.js";
import { BufferAssignment } from "./memory/buffer-assignment.js";
import { invariantInstructions } from "./passes/hoisting.js";
import { extractPrepare, lowerPreparations } from "./passes/prepare-extraction.js";
import { sequentialComputations } from "./queries.js";
import { bindConstants, signatureOf } from "./signature.js";
import type { Target } from "./target.js";
import { ThunkEmitter } from "./thunk-emitter.js";

export interface CompilerOptions {
  /** Inputs to bind now, by their flat position, so that they can be folded and packed. */
  readonly constants?: Readonly<Record<number, HostArray>>;
  /** The user's own custom calls. Compiling needs only their names. */
  readonly customCalls?: CustomCalls;
  /** Sees the main program after each pass. The module goes on changing, so print or clone it at once. */
  readonly onPass?: (name: string, module: HloModule) => void;
  /** Sees each kernel, for `printKernel`, with its addresses as integers. Its vectors are those of the target. */
  readonly onKernel?: (kernel: Kernel) => void;
}

/** Kernels index with 32-bit integers. */
const MAX_ELEMENTS = 2 ** 31 - 1;

function checkFits(
  instruction: Instruction,
  { limits, platform, unsupportedTypes }: Target,
  isInMemory: boolean,
): void {
  for (const { shape } of leafShapes(instruction.shape)) {
    if (unsupportedTypes.includes(shape.dtype)) {
      throw unimplemented(
        `${describeInstruction(instruction)}: ${shape.dtype} is not supported on ${platform}. The cpu backend has it.`,
      );
    }
    if (elementCount(shape.dimensions) <= MAX_ELEMENTS && (!isInMemory || byteSize(shape) <= limits.maxBufferBytes))
      continue;
    const limit = `${MAX_ELEMENTS} elements and ${limits.maxBufferBytes} bytes`;
    throw new HloomError(
      "RESOURCE_EXHAUSTED",
      `${describeInstruction(instruction)}: ${formatShape(shape)} is too large; an array on ${platform} has at most ${limit}`,
    );
  }
}

const someInstruction = ({ entry }: HloModule, test: (op: Instruction) => boolean): boolean =>
  computationsPostOrder(entry).some(({ instructions }) => instructions.some(test));

/** Compiles a verified module, which it leaves unchanged. */
export async function compileModule(
  source: HloModule,
  backend: Backend,
  options: CompilerOptions = {},
): Promise<Executable> {
  const module = cloneModule(source);
  const names = new NameKeeper(module.entry);
  checkSupported(module, options.customCalls);
  const signature = signatureOf(source);
  const { bound, inputs } = bindConstants(signature.inputs, options.constants);
  const { target, pipeline, templates: ownTemplates, emitCode } = await definitionOf(backend);
  const numerics = someInstruction(module, isNumerical) ? await import("./numerics/index.js") : undefined;
  const templates = numerics?.withRoutines(ownTemplates) ?? ownTemplates;
  const expandNumerics = numerics?.expanderFor(target, options.customCalls);

  const pacer = new Pacer();
  const runPasses = async (
    module: HloModule,
    passes: readonly Pass[],
    observe: CompilerOptions["onPass"],
  ): Promise<void> => {
    for (const { name, run } of passes) {
      await run(module, { target, templates, constants: bound, expandNumerics });
      names.update(module.entry);
      observe?.(name, module);
      await pacer.pause();
    }
  };
  const emitter = new ThunkEmitter(target, templates, pacer);
  const lower = async (
    module: HloModule,
    argumentCount: number,
    observe?: CompilerOptions["onPass"],
  ): Promise<Program> => {
    await runPasses(module, pipeline.lowering, observe);
    for (const { instructions } of sequentialComputations(module))
      for (const op of instructions) checkFits(op, target, true);
    const assignment = new BufferAssignment(module, argumentCount, target.limits);
    return {
      allocations: assignment.allocations,
      results: assignment.results,
      thunks: await emitter.emit(module.entry, assignment),
    };
  };

  await runPasses(module, pipeline.optimization, options.onPass);
  // Weights are never whole at the width that they are decoded to, so only fusion tells which of their arrays take memory.
  const weights = invariantInstructions(module.entry, () => false);
  const sequential = new Set(sequentialComputations(module));
  for (const computation of computationsPostOrder(module.entry))
    for (const op of computation.instructions)
      checkFits(op, target, sequential.has(computation) && !weights.has(op) && !isPrologue(op));
  if (someInstruction(module, ({ shape }) => shape.kind === "array" && shape.dtype === "f64")) await loadF64Functions();
  const extracted = extractPrepare(module.entry);
  if (extracted.length > 0) names.update(module.entry, ...new Set(extracted.map(({ computation }) => computation)));
  let prepare = await lowerPreparations(extracted, (entry) =>
    lower({ name: entry.name, entry, inputOutputAlias: [] }, 0),
  );
  let main = await lower(module, inputs.length, options.onPass);

  let { kernels } = emitter;
  const hasLoop = ({ thunks }: Program): boolean => allThunks(thunks).some(({ kind }) => kind === "while");
  if (templates.sequencing && [...prepare, main].some(hasLoop)) {
    const { ThunkMerger } = await import("./kernel/sequence/merge-thunks.js");
    const merger = new ThunkMerger(kernels, templates.sequencing, target);
    prepare = prepare.map((program) => merger.merge(program));
    main = merger.merge(main);
    kernels = merger.kernels;
  } else if (templates.mergeLaunches) {
    const merged = templates.mergeLaunches([main, ...prepare], kernels, target);
    [main, ...prepare] = merged.programs;
    kernels = merged.kernels;
  }
  for (const kernel of kernels) options.onKernel?.(withIntegerAddresses(kernel));
  const launches = kernels.map(({ taskCount, scratchBytes }) => ({ taskCount, scratchBytes }));
  const code = { platform: target.platform, bytes: emitCode(kernels, target), kernels: launches };
  return { name: source.name, inputs, outputs: signature.outputs, code, prepare, main };
}
