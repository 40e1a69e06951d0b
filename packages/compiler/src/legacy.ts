/** Kept only so that a `Backend` written by hand, or code that reads or replaces the fields of one, goes on working. */

import type { DType } from "@hloom/shape";
import type { BackendDefinition, Templates } from "./backend.js";
import type * as loop from "./kernel/loop/ir.js";
import type { MatmulTile } from "./kernel/templates/tile.js";
import { threadTemplates } from "./kernel/threads/templates.js";
import { getOrCreate } from "./maps.js";
import type { BackendLimits, Target } from "./target.js";
import { threadPipeline } from "./threads.js";

// The part of the loop IR that a `Backend`'s `emit` is given. `@hloom/compiler/loop` has the whole.
export const VECTOR_LANES = 4;
export type Lanes = 1 | typeof VECTOR_LANES;
export type ValueType = "bool" | "i32" | "i64" | "f32" | "f64";
export type WorkgroupQuery = "thread" | "subgroupSize" | "subgroupAdd";

export interface Value {
  readonly id: number;
  readonly type: ValueType;
  readonly lanes: Lanes;
}

type WithOldParts<T> = T extends loop.Value
  ? Value
  : T extends { op: loop.Addressing }
    ? never
    : T extends { op: "workgroup" }
      ? { readonly op: "workgroup"; readonly name: WorkgroupQuery }
      : T extends readonly (infer Element)[]
        ? readonly WithOldParts<Element>[]
        : T extends object
          ? { [Key in keyof T]: WithOldParts<T[Key]> }
          : T;

export type MemoryAccess = WithOldParts<loop.MemoryAccess>;
export type Operation = WithOldParts<loop.Operation>;
export type Induction = WithOldParts<loop.Induction>;
export type Statement = WithOldParts<loop.Statement>;
export type Block = readonly Statement[];
export type Kernel = WithOldParts<loop.Kernel>;

/** @deprecated Read the `Target`. */
export interface Workgroups {
  readonly subgroups: boolean;
}

/** What `compileModule` takes. `defineBackend` makes one, and fills in these fields from its definition. */
export interface Backend {
  /** Matches the `platform` of the devices that can run the code. */
  readonly platform: string;
  readonly limits: BackendLimits;
  /** Set where a task is a workgroup of threads on scalars, as on a GPU, and not one thread on vectors. */
  readonly workgroups?: Workgroups;
  /** A program that needs one of these is refused. */
  readonly unsupportedTypes?: readonly DType[];
  /** The tile for a product with `rows` rows side by side, or nothing to compute it as a plain reduction. */
  matmulTile(dtype: DType, rows: number, columns: number): MatmulTile | undefined;
  /** Is given vectors of four lanes of bool, i32 or f32 only, and addresses as i32. */
  emit(kernels: readonly Kernel[]): Uint8Array;
}

/** The two machines that these fields could describe. Neither has a feature, for each brings something new into the loop IR. */
const THREAD_MACHINE = {
  vectorBytes: 16,
  minVectorBytes: 16,
  vectorRegisters: 16,
  cacheLineBytes: 64,
  cacheBytes: 1024 * 1024,
  maxTaskThreads: 1,
  argumentPassing: "addresses",
  features: {},
} as const;
const WORKGROUP_MACHINE = {
  vectorBytes: 0,
  minVectorBytes: 0,
  vectorRegisters: 0,
  cacheLineBytes: 128,
  cacheBytes: 16 * 1024,
  maxTaskThreads: 256,
  argumentPassing: "bindings",
  features: {},
} as const;

/** What `defineBackend` was given and what it made, by the `emit` of that. Any other `emit` knows only the old loop IR. */
const defined = new WeakMap<Backend["emit"], { definition: BackendDefinition; original: Backend }>();

export function backendFor(definition: BackendDefinition): Backend {
  const { target, templates, emitCode } = definition;
  const { platform, limits, unsupportedTypes, features } = target;
  const fields: Backend = {
    platform,
    limits,
    ...(target.argumentPassing === "bindings" && { workgroups: { subgroups: features.subgroups ?? false } }),
    ...(unsupportedTypes.length > 0 && { unsupportedTypes }),
    matmulTile: (dtype, rows, columns) => templates.tileFor(dtype, rows, columns, { ...target, features: {} }),
    emit: (kernels) => emitCode(kernels, target),
  };
  defined.set(fields.emit, { definition, original: { ...fields } });
  return fields;
}

const tilesOf =
  (backend: Backend): Templates["tileFor"] =>
  (dtype, rows, columns) =>
    columns < VECTOR_LANES ? undefined : backend.matmulTile(dtype, rows, columns);

/** The definition that `backend` was made from, with whichever of the fields above have been replaced since. */
function ownDefinition(backend: Backend): BackendDefinition | undefined {
  const { definition, original } = defined.get(backend.emit) ?? {};
  if (!definition || !original || !backend.workgroups !== !original.workgroups) return undefined;
  const { target, pipeline, templates, emitCode } = definition;
  const isReplaced = (field: keyof Backend): boolean => backend[field] !== original[field];
  const subgroups = backend.workgroups?.subgroups;
  return {
    target: {
      ...target,
      ...(isReplaced("platform") && { platform: backend.platform }),
      ...(isReplaced("limits") && { limits: backend.limits }),
      ...(isReplaced("unsupportedTypes") && { unsupportedTypes: backend.unsupportedTypes ?? [] }),
      ...(isReplaced("workgroups") && { features: { ...target.features, subgroups } }),
    },
    pipeline,
    templates: isReplaced("matmulTile") ? { ...templates, tileFor: tilesOf(backend) } : templates,
    emitCode,
  };
}

function inferredTarget({ platform, limits, unsupportedTypes = [], workgroups }: Backend): Target {
  return { platform, limits, unsupportedTypes, ...(workgroups ? WORKGROUP_MACHINE : THREAD_MACHINE) };
}

export async function definitionOf(backend: Backend): Promise<BackendDefinition> {
  const own = ownDefinition(backend);
  if (own) return own;
  const workgroups = backend.workgroups && (await import("./workgroups.js"));
  return {
    target: inferredTarget(backend),
    pipeline: workgroups?.workgroupPipeline ?? threadPipeline,
    templates: { ...(workgroups?.workgroupTemplates ?? threadTemplates), tileFor: tilesOf(backend) },
    emitCode: (kernels) => backend.emit(kernels.map(withIntegerAddresses)),
  };
}

/** What a backend makes of a multiply-add shows the features that only its emitter knows, such as relaxed SIMD. */
function sampleCode(backend: Backend): Uint8Array {
  const lanes = backend.workgroups ? 1 : VECTOR_LANES;
  const [zero, result] = [0, 1].map((id): Value => ({ id, type: "f32", lanes }));
  const body: Kernel["body"] = [
    { kind: "let", result: zero, operation: { op: "constant", bits: 0n }, args: [] },
    { kind: "let", result, operation: { op: "mulAdd" }, args: [zero, zero, zero] },
  ];
  return backend.emit([{ name: "sample", body, taskCount: 1, scratchBytes: 0 }]);
}

/** Plain data that tells one backend's code from another's: its target, or samples of its work where that does not say all. */
export function describeBackend(backend: Backend): unknown {
  const own = ownDefinition(backend);
  if (own && backend.matmulTile === defined.get(backend.emit)?.original.matmulTile) return own.target;
  return {
    fields: Object.fromEntries(Object.entries(backend).filter(([, value]) => typeof value !== "function")),
    target: own?.target ?? inferredTarget(backend),
    tiles: [1, 16, 1024].map((size) => backend.matmulTile("f32", size, size)),
    code: sampleCode(backend),
  };
}

const isAddressing = ({ type }: loop.Value): boolean => type === "ptr" || type === "offset";

/** The same kernel with each pointer and offset as a plain i32. For a target with no features, nothing else is new. */
export function withIntegerAddresses(kernel: loop.Kernel): Kernel {
  const integers = new Map<loop.Value, loop.Value>();
  const value = (old: loop.Value): loop.Value =>
    isAddressing(old) ? getOrCreate(integers, old, () => ({ ...old, type: "i32" })) : old;
  const access = (old: loop.MemoryAccess): loop.MemoryAccess => ({ ...old, address: value(old.address) });
  const operation = (old: loop.Operation, result: loop.Value): loop.Operation => {
    if (old.op === "advance") return { op: "add" };
    if (old.op === "scale") return { op: "mul" };
    if (old.op === "load") return { ...old, access: access(old.access) };
    return old.op === "constant" && isAddressing(result) ? { ...old, bits: BigInt.asUintN(32, old.bits) } : old;
  };
  const block = (statements: loop.Block): loop.Block => statements.map(statement);
  function statement(old: loop.Statement): loop.Statement {
    switch (old.kind) {
      case "let":
        return {
          kind: "let",
          result: value(old.result),
          operation: operation(old.operation, old.result),
          args: old.args.map(value),
        };
      case "assign":
        return { ...old, variable: value(old.variable), value: value(old.value) };
      case "store":
        return { ...old, access: access(old.access) };
      case "barrier":
        return old;
      case "atomic":
        return { ...old, access: access(old.access), body: block(old.body) };
      case "if":
        return { ...old, onTrue: block(old.onTrue), onFalse: block(old.onFalse) };
      case "while":
        return { ...old, header: block(old.header), body: block(old.body) };
      case "for": {
        const inductions = old.inductions.map((each) => ({
          ...each,
          value: value(each.value),
          initial: value(each.initial),
        }));
        return { ...old, inductions, body: block(old.body) };
      }
    }
  }
  return { ...kernel, body: block(kernel.body) } as Kernel;
}
