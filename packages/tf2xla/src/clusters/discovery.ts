// Finds how much of a graph can be compiled next, by tracing it. No table says which inputs decide a shape: a kernel
// that needs a value says so.
import { type InstructionOptions, type Op, XlaOp } from "@hloom/hlo";
import { arrayShape, elementCount, type HostArray } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { type Linker, newCompilation } from "../compiler/compilation.js";
import { Executor, isDataflowOp } from "../compiler/executor.js";
import { isRecoverable } from "../compiler/loop.js";
import { Tracer } from "../compiler/tracer.js";
import { isResource, kindOf, type Resource, type Value } from "../compiler/values.js";
import { remedyFor } from "../dynamic-shape.js";
import { type Edge, Node } from "../graph/node.js";
import { calleeNames } from "../graph/writes.js";
import { edgeName, independentOf, inputsOf, neededBy, nodesOf, sourcesOf, type Unit, type Uses } from "./units.js";
import { isArray, isContainer, Lifter, type RuntimeValue } from "./values.js";

/** A value that decides a shape is part of a cluster's key. An op that needs a larger one runs on the host. */
const MAX_CONSTANT_ELEMENTS = 64;
/** A node that makes this many elements is worth keeping out of a cluster that is interpreted. */
const HEAVY_ELEMENTS = 2 ** 17;

/** Where a run has got to. */
export interface Site {
  readonly linker: Linker;
  readonly uses: Uses;
  /** For messages, such as ` in function 'f'`. */
  readonly where: string;
  /** The values of all variables and tables now, and the names of those that can change. */
  readonly variables: ReadonlyMap<string, HostArray>;
  readonly mutable: ReadonlySet<string>;
  /** What cannot be in any cluster. Discovery adds to it. */
  readonly onHost: Set<Unit>;
  /** Whether a node has run, and gave all that `unit` takes of it. */
  isLiveFor(unit: Unit, source: Node): boolean;
  valueAt(edge: Edge): RuntimeValue;
}

export interface Discovery {
  /** Empty if something has to run on the host first. */
  readonly units: readonly Unit[];
  /** The inputs whose values decide a shape, by `edgeName`. */
  readonly constants: ReadonlySet<string>;
  /** What each unit was traced for, to tell later which of them vary. */
  readonly signatures: ReadonlyMap<Unit, string>;
  tracedAt(edge: Edge): Value;
}

class WeighingTracer extends Tracer {
  weight = 0;

  override addInstruction(op: Op, operands: readonly XlaOp[], options?: InstructionOptions): XlaOp {
    const result = super.addInstruction(op, operands, options);
    if (op.opcode === "dot" || op.opcode === "convolution" || op.opcode === "while") this.weight = Infinity;
    else if (result.shape.kind === "array") this.weight += elementCount(result.dimensions);
    return result;
  }
}

/** A list or a TensorArray is no array, so it cannot be a cluster's result. */
const cannotLeave = (value: Value): boolean =>
  isResource(value) ? !value.node : kindOf(value) !== "tensor" && kindOf(value) !== "string";

class Search {
  readonly traced: Unit[] = [];
  readonly heavy = new Set<Unit>();
  readonly constants = new Set<string>();
  readonly signatures = new Map<Unit, string>();
  readonly #tracer = new WeighingTracer("cluster");
  readonly #executor: Executor;
  readonly #lifter: Lifter;
  readonly #inside = new Set<Node>();

  constructor(private readonly site: Site) {
    const { linker, variables, mutable, where } = site;
    const state = Array.from(mutable, (name): Resource => {
      const array = variables.get(name);
      return { kind: "resource", name, value: array && this.#parameterLike(array) };
    });
    const compilation = newCompilation(linker, this.#tracer, { variableValues: variables, state, guesses: "refused" });
    this.#executor = new Executor(compilation, [], where);
    this.#lifter = new Lifter(compilation);
  }

  tracedAt = (edge: Edge): Value => this.#executor.valueAt(edge) as Value;

  visit(unit: Unit): void {
    const { site } = this;
    if (site.onHost.has(unit) || (unit instanceof Node && isDataflowOp(unit))) return;
    const outside = sourcesOf(unit).filter((source) => !this.#inside.has(source));
    if (!outside.every((source) => site.isLiveFor(unit, source))) return;
    const given = inputsOf(unit).filter(({ node }) => !this.#inside.has(node));
    if (given.some((edge) => isContainer(site.valueAt(edge)))) {
      site.onHost.add(unit);
      return;
    }
    for (const source of outside) this.#executor.provide(source);
    for (const edge of given) {
      if (this.tracedAt(edge)) continue;
      const value = site.valueAt(edge);
      this.#executor.provide(
        edge.node,
        edge.index,
        isArray(value) ? this.#parameterLike(value) : this.#lifter.lift(value),
      );
    }
    if (!this.#trace(unit)) return;
    this.traced.push(unit);
    if (this.#tracer.weight >= HEAVY_ELEMENTS) this.heavy.add(unit);
    for (const node of nodesOf(unit)) this.#inside.add(node);
    this.signatures.set(unit, `${inputsOf(unit).map((edge) => this.#describe(edge))}`);
  }

  #parameterLike({ dtype, shape }: HostArray): XlaOp {
    return this.#tracer.placeholder(arrayShape(dtype, [...shape]));
  }

  #describe(edge: Edge): string {
    const value = this.tracedAt(edge);
    if (this.constants.has(edgeName(edge))) return `{${(this.site.valueAt(edge) as HostArray).data}}`;
    return value instanceof XlaOp ? `[${value.dimensions}]` : "";
  }

  /** If it cannot, the unit either waits for a later cluster or is for the host. */
  #trace(unit: Unit): boolean {
    for (;;) {
      try {
        this.#tracer.weight = 0;
        this.#executor.runSteps([unit]);
        return true;
      } catch (error) {
        const remedy = remedyFor(error);
        // A branch that fails for these shapes may be one that is not taken.
        if (!remedy && !(isRecoverable(error) && this.#hasBody(unit))) throw error;
        const wanted = (remedy?.needed ?? []).filter((op) => !this.#tracer.neededValueOf(op));
        const edges = inputsOf(unit).filter((edge) => wanted.includes(this.tracedAt(edge) as XlaOp));
        if (edges.length === 0 || wanted.some(({ dimensions }) => elementCount(dimensions) > MAX_CONSTANT_ELEMENTS)) {
          this.site.onHost.add(unit);
          return false;
        }
        if (edges.some(({ node }) => this.#inside.has(node))) return false;
        if (!edges.every((edge) => this.#makeConstant(edge))) throw error;
      }
    }
  }

  #hasBody(unit: Unit): boolean {
    return !(unit instanceof Node) || calleeNames(unit.def).some((name) => this.site.linker.flibDef.find(name));
  }

  #makeConstant(edge: Edge): boolean {
    const value = this.site.valueAt(edge);
    if (!isArray(value)) return false;
    this.constants.add(edgeName(edge));
    this.#executor.provide(edge.node, edge.index, this.#tracer.constant(value));
    return true;
  }
}

/** Leaves out what makes a list for something outside. If that is the host, or there is no other way on, the host makes it. */
function keepingListsInside(site: Site, search: Search, pending: readonly Unit[], traced: readonly Unit[]) {
  const { uses, onHost } = site;
  const unitOf = new Map(pending.flatMap((unit) => nodesOf(unit).map((node) => [node, unit])));
  const isForHost = (user: Node) => {
    const unit = unitOf.get(user) ?? user;
    return onHost.has(unit) || (unit instanceof Node && isDataflowOp(unit));
  };
  const evicted: Unit[] = [];
  const markedBefore = onHost.size;
  let units = traced;
  for (;;) {
    const inside = new Set(units.flatMap(nodesOf));
    const leaking = units.filter((unit) => {
      const leaks = nodesOf(unit)
        .flatMap((node) => uses.get(node) ?? [])
        .filter(({ user, edge }) => edge && !inside.has(user) && cannotLeave(search.tracedAt(edge)));
      if (leaks.some(({ user }) => isForHost(user))) onHost.add(unit);
      return leaks.length > 0;
    });
    if (leaking.length === 0) break;
    evicted.push(...leaking);
    units = independentOf(units, leaking);
  }
  if (units.length === 0 && onHost.size === markedBefore) for (const unit of evicted) onHost.add(unit);
  return units;
}

/**
 * The first part of a cluster that is compiled again and again. Heavy work whose shapes hold still is parted from what
 * varies, and other heavy work from the light work around it, which can be interpreted.
 */
function firstPart({ traced, heavy, signatures }: Search, earlier: ReadonlyMap<Unit, string>): readonly Unit[] {
  const varying = traced.filter((unit) => signatures.get(unit) !== earlier.get(unit));
  const steady = Array.from(heavy).filter((unit) => signatures.get(unit) === earlier.get(unit));
  if (steady.length > 0 && varying.length > 0) {
    const early = independentOf(traced, varying);
    return early.some((unit) => heavy.has(unit)) ? early : independentOf(traced, steady);
  }
  const light = independentOf(traced, Array.from(heavy));
  return light.length > 0 ? light : neededBy(traced, Array.from(heavy));
}

/** The largest cluster of `pending` that can run now. With the `earlier` signatures of one that churns, its first part. */
export function discover(site: Site, pending: readonly Unit[], earlier?: ReadonlyMap<Unit, string>): Discovery {
  const search = new Search(site);
  const markedBefore = site.onHost.size;
  for (const unit of pending) search.visit(unit);
  const whole = keepingListsInside(site, search, pending, search.traced);
  // A division is only for speed, so it is not worth moving a list to the host for.
  const trial = { ...site, onHost: new Set(site.onHost) };
  const part =
    earlier && whole === search.traced && keepingListsInside(trial, search, pending, firstPart(search, earlier));
  const units = part && part.length > 0 ? part : whole;
  if (units.length === 0 && site.onHost.size === markedBefore) throw internalError("no node of the graph can run");
  return { units, constants: search.constants, signatures: search.signatures, tracedAt: search.tracedAt };
}
