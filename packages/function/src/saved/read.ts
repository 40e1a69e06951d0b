import { signatureOf } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import type { Port } from "@hloom/runtime";
import { readSavedExecutable, type SavedExecutable } from "@hloom/runtime/serialization";
import { formatShape } from "@hloom/shape";
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { specOf } from "@hloom/tree";
import type { Program } from "../program.js";
import { moduleFromSource } from "./source.js";

function spell({ inputs, outputs }: { inputs: readonly Port[]; outputs: readonly Port[] }): string {
  return [inputs, outputs].map((ports) => `(${ports.map(({ shape }) => formatShape(shape))})`).join(" -> ");
}

function moduleIn(saved: SavedExecutable): HloModule {
  if (!saved.source)
    throw new HloomError(
      "FAILED_PRECONDITION",
      `${saved.name} was saved without its HLO, so it cannot be compiled again.`,
    );
  try {
    const module = moduleFromSource(saved.source);
    const [expected, found] = [saved, signatureOf(module)].map(spell);
    if (expected !== found) throw invalidArgument(`expected ${expected}, found ${found}`);
    return module;
  } catch (error) {
    throw withContext("The HLO in the saved executable", error);
  }
}

export function readSavedProgram(bytes: Uint8Array): Program {
  const saved = readSavedExecutable(bytes);
  return {
    saved,
    inputs: saved.inputs.map(specOf),
    outputNames: saved.outputs.map(({ name }) => name),
    toHlo: () => moduleIn(saved),
  };
}
