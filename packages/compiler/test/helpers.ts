import { attributesKey, type Computation, type HloModule, type Instruction, parseHlo, verifyModule } from "@hloom/hlo";
import { allThunks, type Executable, KernelThunk, type Thunk } from "@hloom/runtime";
import { formatShape } from "@hloom/shape";
import { expect } from "vitest";
import {
  type BackendLimits,
  type CompilerOptions,
  compileModule,
  defineBackend,
  type KernelPlan,
  planOf,
  type Target,
} from "../src/index.js";
import { sequentialComputations } from "../src/queries.js";
import { threadPipeline, threadTemplates } from "../src/threads.js";
import { workgroupPipeline, workgroupTemplates } from "../src/workgroups.js";

export const SSE: Target = {
  platform: "plan",
  limits: { maxKernelArguments: 256, maxBufferBytes: 2 ** 32, alignment: 64 },
  unsupportedTypes: [],
  vectorBytes: 16,
  minVectorBytes: 16,
  vectorRegisters: 16,
  cacheLineBytes: 64,
  cacheBytes: 1024 * 1024,
  maxTaskThreads: 1,
  argumentPassing: "addresses",
  features: {},
};

export const GPU: Target = {
  ...SSE,
  vectorBytes: 0,
  minVectorBytes: 0,
  vectorRegisters: 0,
  cacheLineBytes: 128,
  cacheBytes: 16 * 1024,
  maxTaskThreads: 256,
  argumentPassing: "bindings",
  features: { storageBarriers: true },
};

/** Plans for `target`, and emits no code. Each step of a loop stays a thunk, so that a test can see it. */
export const planningBackend = (target: Target) =>
  defineBackend({
    target,
    ...(target.maxTaskThreads > 1
      ? { pipeline: workgroupPipeline, templates: workgroupTemplates }
      : { pipeline: threadPipeline, templates: { ...threadTemplates, sequencing: undefined } }),
    emitCode: () => new Uint8Array(),
  });

/** Pass `onPass` to the compiler. `plans` are then those of the main program's kernels, inner computations first. */
export function planRecorder() {
  const plans: KernelPlan[] = [];
  const onPass = (_: string, module: HloModule): void => {
    const fusions = sequentialComputations(module).flatMap(({ instructions }) =>
      instructions.filter((op) => op.opcode === "fusion"),
    );
    plans.splice(0, plans.length, ...fusions.flatMap((fusion) => planOf(fusion) ?? []));
  };
  return { plans, onPass };
}

export async function plansFor(module: HloModule, target = SSE, options?: CompilerOptions): Promise<KernelPlan[]> {
  const { plans, onPass } = planRecorder();
  await compileModule(module, planningBackend(target), { ...options, onPass });
  return plans;
}

export const reducer = (opcode: string, dtype = "f32"): string =>
  `${opcode}_${dtype} { x = ${dtype}[] parameter(0); y = ${dtype}[] parameter(1); z = ${dtype}[] ${opcode}(x, y) }`;

/** `entry` is the entry's instructions, of which the last is the root. A semicolon ends a line. */
export const moduleOf = (entry: string, callees = ""): HloModule =>
  parseHlo(`HloModule test\n${callees}\nENTRY main {\n${entry}\n}`.replaceAll(";", "\n"));

export const plan = (
  module: HloModule,
  options?: CompilerOptions,
  limits?: Partial<BackendLimits>,
): Promise<Executable> =>
  compileModule(module, planningBackend({ ...SSE, limits: { ...SSE.limits, ...limits } }), options);

/** In program order: the template of each kernel, and the kind of each other thunk that does something. */
export const stepsOf = (thunk: Thunk): string[] =>
  allThunks(thunk)
    .filter(({ kind }) => kind !== "sequential")
    .map((step) => (step instanceof KernelThunk ? step.info.profileAnnotation.split(".")[0] : step.kind));

/** What a computation computes, as an indented tree with no names and no dead code. */
function treeOf({ root }: Computation): string {
  const lines = (instruction: Instruction): string[] => [
    `${formatShape(instruction.shape)} ${attributesKey(instruction, (called) => `{\n${treeOf(called)}\n}`)}`,
    ...instruction.operands.flatMap(lines).map((line) => `  ${line}`),
  ];
  return lines(root).join("\n");
}

export function expectSame(found: HloModule, expected: HloModule): void {
  verifyModule(found);
  expect(treeOf(found.entry)).toBe(treeOf(expected.entry));
}

export interface RewriteCase {
  /** Instructions that the other texts start with. */
  readonly given: string;
  readonly before: string;
  /** The instructions that take the place of `before`, or the name of one in `given`. */
  readonly after: string;
  /** Something like `before` that must be left alone. */
  readonly nearMiss?: string;
  readonly callees?: string;
}

export function expectRewrite(
  pass: (entry: Computation) => unknown,
  { given, before, after, nearMiss, callees }: RewriteCase,
): void {
  const parse = (rest: string): HloModule =>
    rest.includes("=")
      ? moduleOf(`${given}; ${rest}`, callees)
      : moduleOf(given.replace(new RegExp(`\\b${rest} =`), "ROOT $&"), callees);
  const rewritten = (rest: string): HloModule => {
    const module = parse(rest);
    pass(module.entry);
    return module;
  };
  expectSame(rewritten(before), parse(after));
  if (nearMiss) expectSame(rewritten(nearMiss), parse(nearMiss));
}

export interface LoopText {
  /** The shapes of the slots after the counter. In `body` they are s1, s2 and so on, and the counter is i. */
  readonly slots: readonly string[];
  readonly body: string;
  /** The names of the slots' next values. */
  readonly next: string;
  readonly limit?: number;
  readonly step?: number;
}

/** The computations of `for (; i < limit; i += step)`, and the instructions that run it as `loop` on the named values. */
export function countedLoop({ slots, body, next, limit = 10, step = 1 }: LoopText) {
  const state = `(${["s32[]", ...slots]})`;
  const counter = `state = ${state} parameter(0); i = s32[] get-tuple-element(state), index=0`;
  const reads = slots.map((shape, i) => `s${i + 1} = ${shape} get-tuple-element(state), index=${i + 1}`);
  return {
    callees: `
      condition { ${counter}; limit = s32[] constant(${limit}); go = pred[] compare(i, limit), direction=LT }
      body { ${counter}; ${reads.join(";")}; ${body}
        step = s32[] constant(${step}); j = s32[] add(i, step); next = ${state} tuple(j, ${next}) }`,
    on: (initial: string): string =>
      `initial = ${state} tuple(${initial}); loop = ${state} while(initial), condition=condition, body=body`,
  };
}
