import { cpuBackend } from "@hloom/backend-cpu";
import type { GpuTarget } from "@hloom/backend-webgpu/device";
import { type Backend, bindConstants, compileModule, signatureOf } from "@hloom/compiler";
import type { Executable, Port } from "@hloom/runtime";
import { serializeExecutable } from "@hloom/runtime/serialization";
import { invalidArgument } from "@hloom/status";
import { fixedShape, formatSpec } from "../array-spec.js";
import { stopBetweenPasses } from "../build.js";
import { badOption } from "../check-options.js";
import { checkDonate, type Positional, resolveInputs, type SaveOptions } from "../compile.js";
import { withDonation } from "../donation.js";
import type { Program } from "../frontends.js";
import { openGpu } from "../gpu.js";
import { RELEASE } from "../release.js";
import { bakeConstants } from "./bake-constants.js";
import { engineHasFma, gpuRequirements } from "./requirements.js";
import { moduleToSource } from "./source.js";

/** What the WebGPU specification promises of every device. */
const ANY_GPU: GpuTarget = { maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups: false };

interface SaveTarget {
  readonly backend: Backend;
  requirementsOf(executable: Executable): Record<string, number>;
}

async function chooseTarget(options: SaveOptions): Promise<SaveTarget> {
  const { backend = "cpu", fma = engineHasFma(), gpuDevice, gpuLimits } = options;
  if (backend === "cpu") return { backend: cpuBackend({ fma }), requirementsOf: () => ({ fma: Number(fma) }) };
  if (backend !== "webgpu") throw badOption("backend", '"cpu" or "webgpu" for a saved executable', backend);
  const { webgpuBackend } = await import("@hloom/backend-webgpu");
  const target = gpuDevice || gpuLimits === "adapter" ? (await openGpu(options)).target : ANY_GPU;
  return { backend: webgpuBackend(target), requirementsOf: (executable) => gpuRequirements(executable, target) };
}

const renamed = (ports: readonly Port[], names: readonly (string | undefined)[]): Port[] =>
  ports.map(({ name, shape }, i) => ({ name: names[i] ?? name, shape }));

export async function saveProgram(program: Program, options: Positional<SaveOptions>): Promise<Uint8Array> {
  const target = await chooseTarget(options);
  const inputs = resolveInputs(program, options);
  checkDonate(options, inputs.length);
  const open = inputs.findIndex((input) => !fixedShape(input));
  if (open >= 0) {
    throw invalidArgument(
      `Input ${open} (${inputs[open].name}): a saved executable needs fixed shapes, found ${formatSpec(inputs[open])}. Pass inputShapes.`,
    );
  }
  const unbound = withDonation(program.toHlo(inputs.map(fixedShape)), options.donate);
  const { bound } = bindConstants(signatureOf(unbound).inputs, options.constants);
  const module = bakeConstants(unbound, bound);
  const compiled = await compileModule(module, target.backend, {
    customCalls: options.customCalls,
    onPass: stopBetweenPasses(options.signal),
  });
  const inputNames = inputs.filter((_, i) => !bound.has(i)).map(({ name, path }) => path ?? name);
  return serializeExecutable(
    {
      ...compiled,
      inputs: renamed(compiled.inputs, inputNames),
      outputs: renamed(compiled.outputs, program.outputNames),
    },
    {
      requirements: target.requirementsOf(compiled),
      producer: RELEASE,
      source: moduleToSource(module, options.stripSourcePaths ?? false),
    },
  );
}
