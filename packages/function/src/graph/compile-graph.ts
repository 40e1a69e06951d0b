// A TensorFlow graph may have variables that last, and shapes that depend on data. This is loaded only for a graph.
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, fixedShape } from "@hloom/tree";
import type { BoundProgram } from "../bound-program.js";
import type { CompiledFunction } from "../compiled-function.js";
import { withDonation } from "../donation.js";
import type { InputShapes, ProgramOptions } from "../options.js";
import { ownedCopies } from "../specializations.js";
import type { BackendChoice } from "../static-program.js";
import { ClusteredProgram } from "./clustered-program.js";
import { DynamicFn, Router } from "./dynamic-function.js";
import type { GraphProgram, GraphStep } from "./graph-program.js";
import { StatefulFn } from "./stateful-function.js";
import { VariableStore } from "./variable-store.js";

/** `isPlain` says that the function will be handed out as it is, so that a hit in the cache may stand for all of this. */
type CompileBound = (bound: BoundProgram, isPlain: boolean) => Promise<CompiledFunction>;

/** The function of `bound`'s inputs and then of `state`. */
async function compileStep(
  bound: BoundProgram,
  step: GraphStep,
  state: readonly ArraySpec[],
  choice: BackendChoice,
  options: ProgramOptions,
  compileBound: CompileBound,
): Promise<CompiledFunction> {
  const { donated, allShapes: ownShapes } = bound;
  const [inputs, count] = [[...bound.inputs, ...state], bound.inputs.length];
  const donatedOfAll = bound.allInputs.flatMap((input, i) => (donated.includes(bound.inputs.indexOf(input)) ? i : []));
  const allShapes = (shapes: InputShapes) => [...ownShapes(shapes.slice(0, count)), ...shapes.slice(count)];
  const router = new Router((shapes) => step.tryHlo(allShapes(shapes)), step.outputs.length);
  const extended: BoundProgram = {
    ...bound,
    inputs,
    allInputs: [...bound.allInputs, ...state],
    outputNames: step.outputs.map(({ name }) => name),
    allShapes,
    toHlo: (shapes = inputs.map(fixedShape)) => withDonation(router.toHlo(shapes), donatedOfAll),
  };
  const route = inputs.every(fixedShape) ? router.route(inputs.map(fixedShape)) : undefined;
  if (route === "static") return compileBound(extended, state.length === 0);
  // Clusters are compiled later, by when the caller may have reused the constants' memory, and its signal.
  const { threads, customCalls, cache, cacheMaxBytes, onWarning } = options;
  const kept = { threads, customCalls, cache, cacheMaxBytes, onWarning };
  const clustered = new ClusteredProgram(step, ownedCopies(bound), choice, kept);
  const whole = route === "clustered" ? undefined : await compileBound(extended, false);
  return new DynamicFn({ inputs, donated }, router, whole, clustered, choice.client.device());
}

export async function compileGraph(
  graph: GraphProgram,
  bound: BoundProgram,
  choice: BackendChoice,
  options: ProgramOptions,
  compileBound: CompileBound,
): Promise<CompiledFunction> {
  const { variables: store = new VariableStore() } = options;
  if (store !== "reset" && !(store instanceof VariableStore))
    throw invalidArgument('variables: expected "reset", or the variables of a function from the same thread.');
  const state = store === "reset" ? [] : graph.variables.filter(({ name, isMutable }) => isMutable || store.has(name));
  const stray = state.length > 0 && Object.keys(bound.constants).find((key) => !bound.allInputs[Number(key)]);
  if (stray) throw invalidArgument(`constants: the program has no input ${stray}.`);
  const specs = state.map(({ name, dtype, shape, unknownRank }) => ({ name, dtype, shape, unknownRank }));
  const step = graph.withState(state.map(({ name }) => name));
  const fn = await compileStep(bound, step, specs, choice, options, compileBound);
  if (store === "reset" || state.length === 0) return fn;
  try {
    await store.join(fn, state, graph.variables);
  } catch (error) {
    fn.dispose();
    throw error;
  }
  const { inputs, donated, outputNames } = bound;
  return new StatefulFn(fn, { inputs, donated }, state, store, outputNames.length);
}
