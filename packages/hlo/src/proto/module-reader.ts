import { type Int64, int64ToNumber } from "@hloom/proto";
import { xla } from "@hloom/proto/xla";
import { shapeFromProto } from "@hloom/shape/proto";
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { assembleOp, findOpcode, isOpcode } from "../attributes/table.js";
import { emptyComputation } from "../empty-computation.js";
import { setEntryLayout } from "../entry-layout.js";
import type { Computation } from "../ir/computation.js";
import { describeInstruction, type Instruction, type OpMetadata } from "../ir/instruction.js";
import type { HloModule, InputOutputAlias } from "../ir/module.js";
import { newInstruction } from "../ir/new-instruction.js";
import type { Opcode } from "../ir/opcodes.js";
import { putOperandsFirst } from "../operand-order.js";
import { defaultComparisonType } from "../shape-inference/elementwise.js";
import { resolveMetadata, type StackFrameTables, unknownOpsError } from "../source-locations.js";
import { verifyModule } from "../verifier.js";
import { numbers, readAttribute } from "./attribute-reader.js";

interface ModuleContext {
  readonly tables: StackFrameTables;
  readonly computations: ReadonlyMap<number, Computation>;
}

export function moduleFromProto(proto: xla.IHloModuleProto): HloModule {
  const protos = proto.computations ?? [];
  const tables = stackFrameTables(proto.stackFrameIndex ?? {});
  const instructions = protos.flatMap((computation) => computation.instructions ?? []);
  const unknownOps = instructions
    .filter(({ opcode }) => !isOpcode(opcode ?? ""))
    .map((instruction) => ({ opcode: instruction.opcode || "(no opcode)", place: describe(instruction, tables) }));
  if (unknownOps.length > 0) {
    const customCalls = instructions
      .filter(({ opcode }) => opcode === "custom-call")
      .map((call) => ({ target: call.customCallTarget ?? "", place: describe(call, tables) }));
    throw unknownOpsError(unknownOps, customCalls);
  }

  const all = protos.map(({ name }) => emptyComputation(name ?? ""));
  const computations = new Map(protos.map(({ id }, i) => [int64ToNumber(id), all[i]]));
  if (computations.size < all.length) throw invalidArgument("Two computations of the HloModuleProto have the same id");
  for (const [i, computation] of all.entries()) readComputation(protos[i], computation, { tables, computations });

  // The entry's id and signature come after the computations, so a file that is cut between two fields lacks them.
  const entry = computations.get(int64ToNumber(proto.entryComputationId));
  const signature = proto.hostProgramShape;
  const isUnsure = !int64ToNumber(proto.entryComputationId) && entry?.name !== proto.entryComputationName;
  if (!entry || !signature || isUnsure) {
    const missing = signature ? "entry computation" : "host_program_shape";
    throw new HloomError("DATA_LOSS", `The HloModuleProto is truncated or damaged: it has no ${missing}`);
  }
  const aliases = proto.inputOutputAlias?.entries ?? [];
  const module = { name: proto.name || entry.name, entry, inputOutputAlias: aliases.map(readAlias) };
  verifyModule(module);
  const parameters = (signature.parameters ?? []).map(shapeFromProto);
  setEntryLayout(module, { parameters, result: shapeFromProto(signature.result) });
  return module;
}

function readAlias(alias: xla.HloInputOutputAliasProto.IAliasEntryProto): InputOutputAlias {
  return {
    outputIndex: numbers(alias.outputShapeIndex),
    parameterNumber: int64ToNumber(alias.parameterNumber),
    parameterIndex: numbers(alias.parameterShapeIndex),
    kind: alias.kind === xla.Kind.MUST_ALIAS ? "must-alias" : "may-alias",
  };
}

function stackFrameTables({ fileNames, fileLocations, stackFrames }: xla.IStackFrameIndexProto): StackFrameTables {
  const byId = <T>(rows: readonly T[] = []) => new Map(rows.map((row, i) => [i + 1, row]));
  return {
    fileNames: byId(fileNames ?? []),
    fileLocations: byId(
      fileLocations?.map((row) => ({ fileNameId: row.fileNameId ?? 0, line: row.line ?? 0, column: row.column ?? 0 })),
    ),
    stackFrames: byId(stackFrames?.map((frame) => frame.fileLocationId ?? 0)),
  };
}

const metadataOf = ({ metadata }: xla.IHloInstructionProto, tables: StackFrameTables): OpMetadata | undefined =>
  metadata ? resolveMetadata(metadata, tables) : undefined;

const describe = (proto: xla.IHloInstructionProto, tables: StackFrameTables): string =>
  describeInstruction({ name: proto.name ?? "", metadata: metadataOf(proto, tables) });

/** XLA puts the computation's id in the high half of an instruction's id in some fields, and not in others. */
const localId = (id: Int64 | null | undefined): number => (typeof id === "number" ? id : (id?.low ?? 0)) >>> 0;

function readComputation(proto: xla.IHloComputationProto, computation: Computation, context: ModuleContext): void {
  const byId = new Map<number, Instruction>();
  const forEachInstruction = (visit: (instruction: xla.IHloInstructionProto, position: number) => void) => {
    for (const [i, instruction] of (proto.instructions ?? []).entries()) {
      try {
        visit(instruction, i);
      } catch (error) {
        throw withContext(
          `Instruction ${describe(instruction, context.tables)} in computation ${computation.name}`,
          error,
        );
      }
    }
  };
  forEachInstruction((instruction) => {
    if (byId.has(localId(instruction.id))) throw invalidArgument(`another has its id, ${localId(instruction.id)}`);
    byId.set(localId(instruction.id), readInstruction(instruction, context));
  });
  computation.instructions = [...byId.values()];
  forEachInstruction(({ operandIds }, position) => {
    const instruction = computation.instructions[position];
    instruction.operands = (operandIds ?? []).map((id) => lookUp("instruction", byId, localId(id)));
    dropImpliedComparisonType(instruction);
  });
  computation.root = lookUp(`root of ${computation.name}`, byId, localId(proto.rootId));
  putOperandsFirst(computation);
}

function lookUp<T>(what: string, byId: ReadonlyMap<number, T>, id: number): T {
  const found = byId.get(id);
  if (!found) throw invalidArgument(`the HloModuleProto has no ${what} with the id ${id}`);
  return found;
}

function readInstruction(proto: xla.IHloInstructionProto, { tables, computations }: ModuleContext): Instruction {
  const shape = shapeFromProto(proto.shape);
  const called = numbers(proto.calledComputationIds).map((id) => lookUp("computation", computations, id));
  const op = assembleOp(findOpcode(proto.opcode ?? "") as Opcode, (attribute) =>
    readAttribute(attribute, { proto, called }),
  );
  const instruction = newInstruction(op, proto.name ?? "", shape, []);
  const metadata = metadataOf(proto, tables);
  if (metadata) instruction.metadata = metadata;
  if (proto.backendConfig?.length) instruction.backendConfig = new TextDecoder().decode(proto.backendConfig);
  return instruction;
}

/** A proto always names a comparison's type, and text only when the operands do not imply it. */
function dropImpliedComparisonType(instruction: Instruction): void {
  const operand = instruction.operands.at(0)?.shape;
  if (instruction.opcode !== "compare" || operand?.kind !== "array") return;
  if (instruction.type === defaultComparisonType(operand.dtype)) Reflect.deleteProperty(instruction, "type");
}
