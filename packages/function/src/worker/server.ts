// The side that runs in the worker.

import type { Progress } from "@hloom/array-io/url";
import { type Argument, type DeviceArray, ResidentArray } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { HloomError, withContext } from "@hloom/status";
import { fixedShape } from "@hloom/tree";
import type { CompiledFunction } from "../compiled-function.js";
import type { Variables } from "../graph/graph-program.js";
import type { LoadedWeights, ProgramOptions, Weights } from "../options.js";
import type {
  ArrayHandle,
  Compiled,
  Effects,
  Mail,
  Method,
  Posted,
  PostedWeights,
  Reply,
  Requests,
  Results,
} from "./protocol.js";

type Compile<Source> = (source: Source, options: ProgramOptions) => Promise<CompiledFunction>;

interface Context {
  readonly compile: Compile<unknown>;
  readonly signal: AbortSignal | undefined;
  readonly effects: Effects;
  readonly transfer: Set<ArrayBuffer>;
  onProgress(progress: Progress): void;
  onWarning(warning: HloomError): void;
}

type Held = CompiledFunction | DeviceArray | LoadedWeights;

const objects = new Map<number, Held>();
let nextHandle = 0;

function keep(object: Held, { effects }: Context): number {
  objects.set(nextHandle, object);
  effects.created.push(nextHandle);
  return nextHandle++;
}

/** The other side refuses what it knows to be gone, but hears of a donation only with the reply. */
function lookUp<T extends Held>(handle: number): T {
  if (objects.has(handle)) return objects.get(handle) as T;
  throw new HloomError("FAILED_PRECONDITION", "A device array was donated to an earlier run. Use that run's result.");
}

const received = <T>(posted: Posted<T>) => ("href" in posted ? new URL(posted.href) : posted.value);

function receivedWeights(posted: PostedWeights): Weights {
  if ("handle" in posted) return lookUp<LoadedWeights>(posted.handle);
  return ("list" in posted ? posted.list.map(received) : received(posted)) as Weights;
}

const handleOf = (array: DeviceArray, context: Context): ArrayHandle => ({
  handle: keep(array, context),
  dtype: array.dtype,
  shape: array.shape,
});

function moved(arrays: HostArray[], { transfer }: Context): HostArray[] {
  for (const { data } of arrays) transfer.add(data.buffer as ArrayBuffer);
  return arrays;
}

function compiledOf(fn: CompiledFunction): Compiled {
  const { backend, origin, outputs, threads } = fn;
  return { backend, origin, outputs, threads, report: fn.report() };
}

async function running<T>(
  request: Requests["run"],
  { effects }: Context,
  run: (fn: CompiledFunction, inputs: Argument[]) => Promise<T>,
): Promise<T> {
  const fn = lookUp<CompiledFunction>(request.fn);
  const inputs = request.inputs.map((input) =>
    input && "handle" in input ? lookUp<DeviceArray>(input.handle) : input,
  );
  // One that has ended already is another run's to report, and may yet come back.
  const alive = new Set(inputs.filter((input) => input instanceof ResidentArray && !input.hasEnded));
  try {
    const result = await run(fn, inputs);
    if (!fn.inputs.every(fixedShape) || ("isDynamic" in fn && fn.isDynamic)) effects.compiled = compiledOf(fn);
    return result;
  } finally {
    for (const [i, input] of inputs.entries()) {
      const { handle } = (request.inputs[i] ?? {}) as ArrayHandle;
      if (alive.has(input) && (input as ResidentArray).hasEnded && objects.delete(handle))
        effects.consumed.push(handle);
    }
  }
}

const METHODS: { [M in Method]: (request: Requests[M], context: Context) => Promise<Results[M]> } = {
  async compile({ source, weights, options, sharesWith }, context) {
    const { compile, signal, onProgress, onWarning, effects } = context;
    const fn = await compile(received(source), {
      ...options,
      ...(sharesWith !== undefined && { variables: lookUp<CompiledFunction>(sharesWith).variables }),
      weights: receivedWeights(weights),
      signal,
      onProgress,
      onWarning,
    });
    if (fn.inputs.every(fixedShape) && !("isOpen" in fn && fn.isOpen)) effects.compiled = compiledOf(fn);
    return { handle: keep(fn, context), backend: fn.backend, inputs: fn.inputs, hasVariables: "variables" in fn };
  },
  async loadWeights({ weights, cache }, context) {
    const { signal, onProgress, onWarning } = context;
    const source = receivedWeights(weights);
    const loaded = await (await import("../loaded-weights.js")).loadWeights(source, {
      cache,
      signal,
      onProgress,
      onWarning,
    });
    return { handle: keep(loaded, context), arrays: loaded.arrays };
  },
  run: async (request, context) =>
    moved(await running(request, context, (fn, inputs) => fn.run(inputs, { signal: context.signal })), context),
  async runOnDevice(request, context) {
    const arrays = await running(request, context, (fn, inputs) => fn.runOnDevice(inputs, { signal: context.signal }));
    return arrays.map((array) => handleOf(array, context));
  },
  profile: (request, context) =>
    running(request, context, (fn, inputs) => fn.profile(inputs, { signal: context.signal })),
  upload: async ({ fn, array }, context) => handleOf(await lookUp<CompiledFunction>(fn).upload(array), context),
  read: async ({ handle }, context) => moved([await lookUp<DeviceArray>(handle).read()], context)[0],
  variables: async ({ owner, action, values }) =>
    (lookUp<CompiledFunction>(owner).variables as Variables)[action](values as never),
};

const perform = <M extends Method>(method: M, request: Requests[M], context: Context): Promise<Results[M]> =>
  METHODS[method](request, context);

/** Gives the listener for the worker's messages. */
export function serve<Source>(
  compile: Compile<Source>,
  post: (reply: Reply, transfer: ArrayBuffer[]) => void,
): (mail: Mail) => Promise<void> {
  const controllers = new Map<number, AbortController>();
  return async (mail) => {
    if (mail.kind === "abort") {
      for (const [id, controller] of controllers) if (id === (mail.id ?? id)) controller.abort();
      return;
    }
    if (mail.kind === "dispose") {
      objects.get(mail.handle)?.dispose();
      objects.delete(mail.handle);
      return;
    }
    const { id, method, request, isStoppable } = mail;
    if (isStoppable || method === "compile" || method === "loadWeights") controllers.set(id, new AbortController());
    const effects: Effects = { created: [], consumed: [] };
    const transfer = new Set<ArrayBuffer>();
    const onProgress = (progress: Progress) => post({ kind: "progress", id, progress }, []);
    const onWarning = ({ code, message }: HloomError) => post({ kind: "warning", id, code, message }, []);
    try {
      const signal = controllers.get(id)?.signal;
      const result = await perform(method, request, {
        compile: compile as Compile<unknown>,
        signal,
        effects,
        transfer,
        onProgress,
        onWarning,
      });
      post({ kind: "result", id, effects, result }, [...transfer]);
    } catch (error) {
      const { code, message } = error instanceof HloomError ? error : withContext("In the worker", error);
      post({ kind: "error", id, effects, code, message }, []);
    } finally {
      controllers.delete(id);
    }
  };
}
