import type { XlaOp } from "@hloom/hlo";
import { not, or } from "@hloom/hlo/ops";
import { type HostArray, LIMITS } from "@hloom/shape";
import { HloomError, nearestName, printWarning, unimplemented, type WarningListener } from "@hloom/status";
import { dynamicShape } from "../dynamic-shape.js";
import { entryOf, type NameAttrList } from "../graph/attr-value.js";
import { unreadResults } from "../graph/calls.js";
import { findFunction, functionDefToGraph } from "../graph/function-def.js";
import type { FunctionLibraryDefinition } from "../graph/function-library.js";
import type { Graph } from "../graph/graph.js";
import type { Node } from "../graph/node.js";
import { listNames, postOrder } from "../graph/order.js";
import { variableName } from "../graph/writes.js";
import type { XlaOpRegistry } from "../kernels/registry.js";
import { executeGraph, isDataflowOp } from "./executor.js";
import type { Compilation, CoreKernel } from "./node-context.js";
import { CORE_KERNELS, LIST_OVERLOADS } from "./ops/index.js";
import type { Tracer } from "./tracer.js";
import { isList, isOptional, type Resource, type Value } from "./values.js";

const MAX_LISTED_NODES = 5;
const MAX_TEMPLATE_INSTANCES = 500;

/** A few functions that each call the one before twice stand for any number of nodes. */
function checkInlinedSize(root: Graph, calls: ReadonlyMap<Graph, readonly Graph[]>): void {
  const calleesOf = (graph: Graph) => calls.get(graph) ?? [];
  const sizes = new Map<Graph, number>();
  for (const graph of postOrder([root], calleesOf)) {
    const size = calleesOf(graph).reduce((sum, callee) => sum + (sizes.get(callee) ?? 0), graph.nodes.length);
    if (size > LIMITS.instructions)
      throw new HloomError(
        "RESOURCE_EXHAUSTED",
        `With its calls inlined, the graph has over ${LIMITS.instructions} nodes`,
      );
    sizes.set(graph, size);
  }
}

/** The kernels and functions that a graph is compiled with. */
export class Linker {
  readonly #graphs = new Map<string, Graph>();
  readonly #warnings = new Set<string>();

  constructor(
    readonly flibDef: FunctionLibraryDefinition,
    readonly kernels: XlaOpRegistry,
    readonly onWarning: WarningListener = printWarning,
  ) {}

  /** Says each thing once, for however many shapes the graph is compiled. */
  warn(message: string): void {
    if (!this.#warnings.has(message)) this.onWarning(unimplemented(message));
    this.#warnings.add(message);
  }

  graphOf(func: NameAttrList): Graph {
    const fdef = findFunction(this.flibDef, func);
    const attrs = func.attr ?? {};
    const instance = JSON.stringify([func.name, fdef.signature?.attr?.map(({ name }) => entryOf(attrs, name ?? ""))]);
    const key = `${instance}${unreadResults(attrs)}`;
    const graph = this.#graphs.get(key) ?? functionDefToGraph(fdef, this.flibDef, attrs);
    this.#graphs.set(key, graph);
    return graph;
  }

  kernelFor({ op, def, opDef }: Node): CoreKernel | undefined {
    if (!opDef) return undefined;
    if (this.flibDef.find(op))
      return ({ compilation, values }) => compilation.call({ name: op, attr: def.attr }, values);
    return this.kernels.lookUp(op) ?? entryOf(CORE_KERNELS, op);
  }

  #calleesOf(node: Node): NameAttrList[] {
    if (this.flibDef.find(node.op)) return [{ name: node.op, attr: node.def.attr }];
    return Array.from(node.opDef?.attrs ?? []).flatMap(([name, { kind, isList }]) => {
      if (kind !== "func") return [];
      return isList ? node.listAttr(name, "func") : [node.attr(name, "func")];
    });
  }

  /** Checks the graph and every function that it reaches, and reports all the ops that have no kernel. */
  check(graph: Graph): void {
    const graphs = new Map([[graph, ""]]);
    const calls = new Map<Graph, Graph[]>();
    const unsupported = new Map<string, string[]>();
    for (const [caller, where] of graphs) {
      const callees: Graph[] = [];
      calls.set(caller, callees);
      for (const node of caller.nodes) {
        if (!isDataflowOp(node) && !this.kernelFor(node)) {
          if (!unsupported.has(node.op)) unsupported.set(node.op, []);
          unsupported.get(node.op)?.push(`'${node.name}'${where}`);
          continue;
        }
        for (const func of this.#calleesOf(node)) {
          const callee = this.graphOf(func);
          callees.push(callee);
          graphs.set(callee, ` in function '${func.name}'`);
        }
      }
      // A template can call itself with attributes that nest deeper each time.
      if (graphs.size > this.flibDef.size + MAX_TEMPLATE_INSTANCES)
        throw new HloomError("RESOURCE_EXHAUSTED", `Function templates have over ${MAX_TEMPLATE_INSTANCES} instances`);
    }
    checkInlinedSize(graph, calls);
    if (unsupported.size === 0) return;
    const implemented = [...this.kernels.opTypes(), ...Object.keys(CORE_KERNELS)];
    let fault = "not implemented";
    const lines = Array.from(unsupported, ([op, nodes]) => {
      // Many real ops are a few letters apart, so only a very near one is offered.
      const nearest = this.flibDef.lookUpOpDef(op) ? undefined : nearestName(op, implemented, 1 / 4);
      if (nearest) fault = "misspelt or not implemented";
      const hint = nearest ? `. Did you mean ${nearest}?` : "";
      return `\n  ${op}, at node${nodes.length > 1 ? "s" : ""} ${listNames(nodes, MAX_LISTED_NODES)}${hint}`;
    });
    throw unimplemented(`These TensorFlow ops are ${fault}:${lines.sort().join("")}`);
  }
}

export interface CompilationOptions {
  /** The saved values of the graph's own variables and tables, by `variableName`. */
  readonly variableValues?: ReadonlyMap<string, HostArray>;
  /** The variables that do not start from their saved values, by the same names. */
  readonly state?: readonly Resource[];
  /** Where a shape is right only for some values: a `pred` that is set if it was wrong, or else not to guess at all. */
  readonly guesses?: Resource | "refused";
}

export function newCompilation(linker: Linker, tracer: Tracer, options: CompilationOptions = {}): Compilation {
  const { variableValues, state = [], guesses } = options;
  const variables = new Map(state.map((resource) => [resource.name, resource]));
  const savedValue = (name: string) => {
    const array = variableValues?.get(name);
    return array && tracer.constant(array);
  };
  const compilation: Compilation = {
    tracer,
    kernelFor: (node, inputs) =>
      (inputs.some((input: Value) => isList(input) || isOptional(input)) && entryOf(LIST_OVERLOADS, node.op)) ||
      linker.kernelFor(node),
    call: (func, args) => executeGraph(compilation, linker.graphOf(func), args, func.name ?? ""),
    variable: (node) => {
      const name = variableName(node.def);
      const variable = variables.get(name) ?? { kind: "resource", name, value: savedValue(name) };
      variables.set(name, variable);
      return Object.assign(variable, { node, isRef: node.outputTypes[0] !== "resource" });
    },
    savedValue,
    assume: (condition, needed) => {
      if (guesses === "refused") throw dynamicShape("the shape is known only at run time", { needed });
      if (guesses) tracer.write(guesses, or(guesses.value as XlaOp, not(condition)));
      return guesses !== undefined;
    },
    warn: (message) => linker.warn(message),
    stateOf: (results) => {
      const changed = Array.from(variables.values()).flatMap((variable) => {
        const saved = state.includes(variable) ? undefined : savedValue(variable.name);
        return saved && saved !== variable.value ? [{ name: variable.name, saved }] : [];
      });
      // Keras advances the seed of an RNN's dropout even in inference, where no result needs it.
      const sources = changed.length > 0 ? tracer.sourcesOf(results) : undefined;
      return changed.filter(({ saved }) => sources?.has(saved.instruction)).map(({ name }) => name);
    },
  };
  return compilation;
}
