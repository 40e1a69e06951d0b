// A module, as a saved executable holds it. Its large constants lie apart, where the compiled code can share them.
import { cloneModule, computationsPostOrder, type HloModule, rewrite } from "@hloom/hlo";
import { decodeHloModule, encodeHloModule } from "@hloom/hlo/proto";
import type { ExecutableSource } from "@hloom/runtime/serialization";
import { bytesOf, hostArrayFromBytes, isTupleLiteral } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";

/** Stands for a constant. Its `backend_config` is a position among the source's constants. */
const PLACEHOLDER = "hloom.saved_constant";
/** A smaller constant costs less in the module than a placeholder does. */
const MIN_SHARED_BYTES = 64;

/** All of it goes, since an op's name can hold a path too. */
export function withoutMetadata(original: HloModule): HloModule {
  const module = cloneModule(original);
  for (const computation of computationsPostOrder(module.entry))
    for (const instruction of computation.instructions) instruction.metadata = undefined;
  return module;
}

export function moduleToSource(original: HloModule): ExecutableSource {
  const module = cloneModule(original);
  const constants: Uint8Array[] = [];
  for (const computation of computationsPostOrder(module.entry)) {
    rewrite(computation, (instruction, builder) => {
      if (instruction.opcode !== "constant" || isTupleLiteral(instruction.literal)) return undefined;
      if (instruction.literal.data.byteLength < MIN_SHARED_BYTES) return undefined;
      const placeholder = builder.add({ opcode: "custom-call", customCallTarget: PLACEHOLDER }, [], instruction.shape);
      const backendConfig = `${constants.push(bytesOf(instruction.literal)) - 1}`;
      return Object.assign(placeholder, { name: instruction.name, backendConfig });
    });
  }
  return { hlo: encodeHloModule(module), constants };
}

export function moduleFromSource({ hlo, constants }: ExecutableSource): HloModule {
  const module = decodeHloModule(hlo);
  for (const computation of computationsPostOrder(module.entry)) {
    rewrite(computation, (instruction, builder) => {
      if (instruction.opcode !== "custom-call" || instruction.customCallTarget !== PLACEHOLDER) return undefined;
      const { name, shape, backendConfig } = instruction;
      const bytes: Uint8Array | undefined = constants[Number(backendConfig)];
      if (!bytes || shape.kind !== "array")
        throw invalidArgument(`${name}: expected one of ${constants.length} constant arrays, found ${backendConfig}`);
      const literal = hostArrayFromBytes(shape.dtype, shape.dimensions, bytes);
      return Object.assign(builder.add({ opcode: "constant", literal }, [], shape), { name });
    });
  }
  return module;
}
