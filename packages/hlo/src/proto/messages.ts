import { decodeMessage, encodeMessage } from "@hloom/proto";
import { xla } from "@hloom/proto/xla";
import type { Literal } from "@hloom/shape";
import { literalFromProto, literalToProto } from "@hloom/shape/proto";
import { invalidArgument, withContext } from "@hloom/status";
import { entryLayout } from "../entry-layout.js";
import type { HloModule } from "../ir/module.js";
import { detectHloMessage, type HloMessage } from "./detect.js";
import { moduleFromProto } from "./module-reader.js";
import { moduleToProto } from "./module-writer.js";

/** A module with the arguments of one run and, if it was recorded, the result. */
export interface HloSnapshot {
  readonly module: HloModule;
  readonly arguments: readonly Literal[];
  readonly result?: Literal;
}

function requireHloMessage(bytes: Uint8Array): HloMessage {
  const message = detectHloMessage(bytes);
  if (message) return message;
  const start = JSON.stringify(new TextDecoder().decode(bytes.subarray(0, 24)));
  const found = bytes.length === 0 ? "an empty file" : `${bytes.length} bytes that start with ${start}`;
  throw invalidArgument(`Expected a serialized HloModuleProto, HloProto or HloSnapshot, found ${found}`);
}

const MODULE_OF: Record<HloMessage, (bytes: Uint8Array) => xla.IHloModuleProto | null | undefined> = {
  HloModuleProto: (bytes) => decodeMessage("HloModuleProto", xla.HloModuleProto, bytes),
  HloProto: (bytes) => decodeMessage("HloProto", xla.HloProto, bytes).hloModule,
  HloSnapshot: (bytes) => decodeMessage("HloSnapshot", xla.HloSnapshot, bytes).hlo?.hloModule,
};

/** The verified module in an HloModuleProto, an HloProto or an HloSnapshot, which are told apart by their content. */
export const decodeHloModule = (bytes: Uint8Array): HloModule =>
  moduleFromProto(MODULE_OF[requireHloMessage(bytes)](bytes) ?? {});

function inSnapshot<T>(part: string, convert: () => T): T {
  try {
    return convert();
  } catch (error) {
    throw withContext(`${part} of the HloSnapshot`, error);
  }
}

export function decodeHloSnapshot(bytes: Uint8Array): HloSnapshot {
  const message = requireHloMessage(bytes);
  if (message !== "HloSnapshot") throw invalidArgument(`Expected an HloSnapshot, found an ${message}`);
  const { hlo, arguments: literals, result } = decodeMessage(message, xla.HloSnapshot, bytes);
  const snapshot = {
    module: moduleFromProto(hlo?.hloModule ?? {}),
    arguments: literals.map((literal, i) => inSnapshot(`Argument ${i}`, () => literalFromProto(literal))),
  };
  return result ? { ...snapshot, result: inSnapshot("The result", () => literalFromProto(result)) } : snapshot;
}

/** A serialized HloModuleProto, which is what XLA's `XlaComputation` holds. */
export const encodeHloModule = (module: HloModule): Uint8Array =>
  encodeMessage(xla.HloModuleProto, moduleToProto(module));

export const encodeHloProto = (module: HloModule): Uint8Array =>
  encodeMessage(xla.HloProto, { hloModule: moduleToProto(module) });

/** The arguments are one for each parameter, or none at all. */
export function encodeHloSnapshot({ module, arguments: literals, result }: HloSnapshot): Uint8Array {
  const layout = entryLayout(module);
  if (literals.length > 0 && literals.length !== layout.parameters.length) {
    throw invalidArgument(`${module.name} takes ${layout.parameters.length} arguments, got ${literals.length}`);
  }
  return encodeMessage(xla.HloSnapshot, {
    hlo: { hloModule: moduleToProto(module) },
    arguments: literals.map((literal, i) =>
      inSnapshot(`Argument ${i}`, () => literalToProto(literal, layout.parameters[i])),
    ),
    result: result && inSnapshot("The result", () => literalToProto(result, layout.result)),
  });
}
