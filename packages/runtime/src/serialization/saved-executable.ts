import { decodeMessage, encodeMessage } from "@hloom/proto";
import { hloom } from "@hloom/proto/executable";
import { CompiledProto } from "@hloom/proto/executable-decoders";
import { HloomError } from "@hloom/status";
import { type Device, NATIVE_PLATFORM } from "../device.js";
import { type Executable, KERNEL_ABI_VERSION, type Port } from "../executable.js";
import { required, shapeFromProto, shapeToProto, wholeNumber } from "../thunks/proto-fields.js";
import type { Thunk } from "../thunks/thunk.js";
import type { UserThunkDeserializer } from "../thunks/thunk-from-proto.js";
import { asDamage, BlobList, readContainer, writeContainer } from "./container.js";
import { blobAt, programFromProto, programToProto } from "./program-proto.js";
import { obstacleTo } from "./requirements.js";
import { verifyExecutable } from "./verify.js";

/** What an executable was compiled from. The runtime stores it and does not look inside. */
export interface ExecutableSource {
  readonly hlo: Uint8Array;
  /** One that is the same memory as a constant of the executable is stored once. */
  readonly constants: readonly Uint8Array[];
}

interface MachineCodeOption {
  /** For a cache on this machine, which is trusted as the program itself is. Anything else refuses native code. */
  readonly allowsMachineCode?: boolean;
}

function checkPortable(name: string, platform: string, { allowsMachineCode }: MachineCodeOption): void {
  if (platform === NATIVE_PLATFORM && !allowsMachineCode)
    throw new HloomError("FAILED_PRECONDITION", `${name} is machine code, which a saved executable never holds.`);
}

export interface SerializeOptions extends MachineCodeOption {
  /** The least that a device must have of each thing, by name. A feature counts as 1. */
  readonly requirements?: Readonly<Record<string, number>>;
  /** The release that writes the file. */
  readonly producer?: string;
  readonly source?: ExecutableSource;
}

export interface DeserializeOptions extends MachineCodeOption {
  /** For thunks of your own classes. */
  readonly deserializer?: UserThunkDeserializer;
}

/** A file whose checksum holds. All but `executable` can be read whatever its kernel ABI. */
export interface SavedExecutable extends Pick<Executable, "name" | "inputs" | "outputs"> {
  readonly platform: string;
  readonly kernelAbiVersion: number;
  readonly requirements: Readonly<Record<string, number>>;
  readonly producer: string;
  readonly source: ExecutableSource | undefined;
  /** Why its code cannot run on `device`, if it cannot. */
  obstacleOn(device: Device): string | undefined;
  /** Decodes and checks the compiled form. `FAILED_PRECONDITION` if its kernel ABI is not this release's. */
  executable(options?: DeserializeOptions): Executable;
}

/** A loop or a conditional takes three of the 100 levels that a protocol buffer may have. */
const MAX_NESTING = 30;
/** Kernels number their tasks with 32-bit integers. */
const MAX_TASKS = 2 ** 31;

const nestingOf = (thunk: Thunk): number =>
  thunk.nested().reduce((most, inner) => Math.max(most, nestingOf(inner) + (thunk.kind === "sequential" ? 0 : 1)), 0);

const portToProto = ({ name, shape }: Port): hloom.IPortProto => ({ name, shape: shapeToProto(shape) });
const portFromProto = ({ name, shape }: hloom.IPortProto): Port => ({
  name: name ?? "",
  shape: shapeFromProto(`the shape of ${name}`, shape),
});

export function serializeExecutable(executable: Executable, options: SerializeOptions = {}): Uint8Array {
  const { name, inputs, outputs, code, prepare, main } = executable;
  checkPortable(name, code.platform, options);
  const { requirements = {}, producer, source } = options;
  for (const nesting of [...prepare, main].map(({ thunks }) => nestingOf(thunks))) {
    if (nesting <= MAX_NESTING) continue;
    throw new HloomError(
      "RESOURCE_EXHAUSTED",
      `${name} nests loops and conditionals ${nesting} deep, and a saved executable holds at most ${MAX_NESTING}.`,
    );
  }
  const blobs = new BlobList();
  const compiled = encodeMessage(hloom.CompiledProto, {
    codeBlob: blobs.add(code.bytes),
    kernels: [...code.kernels],
    prepare: prepare.map((program) => programToProto(program, blobs)),
    main: programToProto(main, blobs),
  });
  const header = {
    name,
    inputs: inputs.map(portToProto),
    outputs: outputs.map(portToProto),
    platform: code.platform,
    kernelAbiVersion: KERNEL_ABI_VERSION,
    requirements: Object.entries(requirements).map(([name, least]) => ({ name, least })),
    producer,
    compiledBlob: blobs.add(compiled),
    source: source && {
      hloBlob: blobs.add(source.hlo),
      constantBlobs: source.constants.map((bytes) => blobs.add(bytes)),
    },
  };
  return writeContainer(header, blobs);
}

function readCompiled(
  { name, inputs, outputs, platform }: SavedExecutable,
  bytes: Uint8Array,
  blobs: readonly Uint8Array[],
  { deserializer }: DeserializeOptions,
): Executable {
  const proto = decodeMessage("saved executable", CompiledProto, bytes);
  const kernels = proto.kernels.map(({ taskCount, scratchBytes }) => ({
    taskCount: wholeNumber("task_count", taskCount, MAX_TASKS),
    scratchBytes: wholeNumber("scratch_bytes", scratchBytes),
  }));
  const executable = {
    name,
    inputs,
    outputs,
    code: { platform, bytes: blobAt("code_blob", proto.codeBlob, blobs), kernels },
    prepare: proto.prepare.map((program) => programFromProto(program, blobs, deserializer)),
    main: programFromProto(required("main", proto.main), blobs, deserializer),
  };
  verifyExecutable(executable);
  return executable;
}

/** Nothing is copied: the code and the constants are views of `bytes`. A damaged file is `DATA_LOSS`. */
export function readSavedExecutable(bytes: Uint8Array): SavedExecutable {
  const { header, blobs } = readContainer(bytes);
  const { source } = header;
  const saved: SavedExecutable = asDamage(() => ({
    name: header.name,
    inputs: header.inputs.map(portFromProto),
    outputs: header.outputs.map(portFromProto),
    platform: header.platform,
    kernelAbiVersion: wholeNumber("kernel_abi_version", header.kernelAbiVersion),
    requirements: Object.fromEntries(
      header.requirements.map(({ name, least }) => [name ?? "", wholeNumber("requirements", least)]),
    ),
    producer: header.producer,
    source: source
      ? {
          hlo: blobAt("hlo_blob", source.hloBlob, blobs),
          constants: (source.constantBlobs ?? []).map((index) => blobAt("constant_blobs", index, blobs)),
        }
      : undefined,
    obstacleOn: (device) => obstacleTo(saved, device),
    executable(options = {}) {
      checkPortable(saved.name, saved.platform, options);
      if (saved.kernelAbiVersion !== KERNEL_ABI_VERSION) {
        throw new HloomError(
          "FAILED_PRECONDITION",
          `${saved.name} was saved with kernel ABI ${saved.kernelAbiVersion}, and this release runs ABI ${KERNEL_ABI_VERSION}.`,
        );
      }
      return asDamage(() => readCompiled(saved, blobAt("compiled_blob", header.compiledBlob, blobs), blobs, options));
    },
  }));
  return saved;
}

export const deserializeExecutable = (bytes: Uint8Array, options?: DeserializeOptions): Executable =>
  readSavedExecutable(bytes).executable(options);
