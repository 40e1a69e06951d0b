import { xla } from "@hloom/proto/xla";
import { attributesOf, attributeValue } from "../attributes/table.js";
import { entryLayout } from "../entry-layout.js";
import type { Computation } from "../ir/computation.js";
import type { Instruction } from "../ir/instruction.js";
import { computationsPostOrder, type HloModule, type ProgramShape } from "../ir/module.js";
import { legalName, type NameOf, uniqueNames } from "../unique-names.js";
import { verifyModule } from "../verifier.js";
import { laidOutShapeToProto, writeAttribute } from "./attribute-writer.js";

interface Labels {
  readonly nameOf: NameOf;
  readonly idOf: (item: Computation | Instruction) => number;
}

export function moduleToProto(module: HloModule): xla.IHloModuleProto {
  // A broken module would be written without complaint, and fail only when it is read.
  verifyModule(module);
  const computations = computationsPostOrder(module.entry);
  const instructions = computations.flatMap((computation) => computation.instructions);
  const ids = new Map([...computations, ...instructions].map((item, i) => [item, i + 1]));
  const labels: Labels = { nameOf: uniqueNames(computations), idOf: (item) => ids.get(item) ?? 0 };
  const fused = new Set(
    instructions.flatMap((instruction) => (instruction.opcode === "fusion" ? [instruction.calls] : [])),
  );
  const parameterNames = module.entry.parameters().map(labels.nameOf);
  return {
    name: legalName(module.name),
    entryComputationName: labels.nameOf(module.entry),
    entryComputationId: labels.idOf(module.entry),
    computations: computations.map((computation) => ({
      ...computationToProto(computation, labels),
      isFusionComputation: fused.has(computation),
    })),
    hostProgramShape: programShapeToProto(entryLayout(module), parameterNames),
    inputOutputAlias: {
      entries: module.inputOutputAlias.map((alias) => ({
        outputShapeIndex: [...alias.outputIndex],
        parameterNumber: alias.parameterNumber,
        parameterShapeIndex: [...alias.parameterIndex],
        kind: alias.kind === "must-alias" ? xla.Kind.MUST_ALIAS : xla.Kind.MAY_ALIAS,
      })),
    },
  };
}

function programShapeToProto({ parameters, result }: ProgramShape, parameterNames: string[]): xla.IProgramShapeProto {
  return { parameters: parameters.map(laidOutShapeToProto), result: laidOutShapeToProto(result), parameterNames };
}

function computationToProto(computation: Computation, labels: Labels): xla.IHloComputationProto {
  const parameters = computation.parameters();
  const signature = { parameters: parameters.map((parameter) => parameter.shape), result: computation.root.shape };
  return {
    name: labels.nameOf(computation),
    id: labels.idOf(computation),
    rootId: labels.idOf(computation.root),
    instructions: computation.instructions.map((instruction) => instructionToProto(instruction, labels)),
    programShape: programShapeToProto(signature, parameters.map(labels.nameOf)),
  };
}

function instructionToProto(instruction: Instruction, { nameOf, idOf }: Labels): xla.IHloInstructionProto {
  const { opcode, shape, operands, metadata, backendConfig } = instruction;
  const proto: xla.IHloInstructionProto = {
    name: nameOf(instruction),
    id: idOf(instruction),
    opcode,
    shape: laidOutShapeToProto(shape),
    operandIds: operands.map(idOf),
    metadata,
    backendConfig: backendConfig ? new TextEncoder().encode(backendConfig) : undefined,
  };
  for (const attribute of attributesOf(opcode)) {
    const value = attributeValue(instruction, attribute) ?? attribute.default;
    if (value !== undefined) writeAttribute(attribute, value, { proto, shape, idOf });
  }
  return proto;
}
