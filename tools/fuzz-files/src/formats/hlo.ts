import { ComputationBuilder, computationsPostOrder, type Instruction, parseHlo, printHlo } from "@hloom/hlo";
import { decodeHloModule, decodeHloSnapshot, encodeHloModule, looksLikeHloProto } from "@hloom/hlo/proto";
import { compile } from "hloom";
import { mutateBytes } from "../mutators/bytes.js";
import { anyOf } from "../mutators/mutator.js";
import { mutateRootAttribute, mutateText, mutateTypes } from "../mutators/text.js";
import { mutateWire } from "../mutators/wire.js";
import { useModule } from "./compile.js";
import { type Format, named, type Sample, textOf, textSample } from "./format.js";

export const hloText: Format = {
  samples: (files) => named(files, /\.hlo$/),
  mutate: anyOf(mutateText, mutateText, mutateText, mutateBytes),
  async read(sample, isThorough) {
    const module = parseHlo(textOf(sample));
    if (isThorough) await useModule(module);
  },
};

function alone(instruction: Instruction): string {
  const builder = new ComputationBuilder();
  const operands = instruction.operands.map(({ shape }, i) => builder.parameter(i, shape));
  const entry = builder.build("main", builder.append({ ...instruction, operands }));
  return printHlo({ name: "alone", entry, inputOutputAlias: [] }).replace(
    /, entry_computation_layout=.*|(?<=\])\{[\d,]*\}/g,
    "",
  );
}

/** A module for each opcode of each file. A mutation of so small a program hits an attribute, and compiles quickly. */
export function singleOps(files: readonly Sample[]): Sample[] {
  return named(files, /\.hlo$/).flatMap((file) => {
    const instructions = computationsPostOrder(parseHlo(textOf(file)).entry).flatMap((c) => c.instructions);
    const byOpcode = new Map(instructions.map((instruction) => [instruction.opcode, instruction]));
    byOpcode.delete("parameter");
    // An op with nothing but operands has little to get wrong.
    return Array.from(byOpcode, ([opcode, op]) => textSample(`${file.name}/${opcode}`, alone(op))).filter((sample) =>
      /\), (?!metadata)\w+=.*\n\}\s*$|constant|convert|bitcast|update/.test(textOf(sample)),
    );
  });
}

export const hloOp: Format = {
  samples: singleOps,
  mutate: anyOf(mutateRootAttribute, mutateRootAttribute, mutateTypes, mutateTypes, mutateText),
  read: hloText.read,
};

export const hloProto: Format = {
  samples: (files) => [
    ...named(files, /\.pb$/).filter(({ bytes }) => looksLikeHloProto(bytes)),
    ...singleOps(named(files, /every-op/)).map((op) => ({ ...op, bytes: encodeHloModule(parseHlo(textOf(op))) })),
  ],
  mutate: anyOf(mutateWire, mutateWire, mutateWire, mutateBytes),
  async read({ name, bytes }, isThorough) {
    const module = name.includes("snapshot") ? decodeHloSnapshot(bytes).module : decodeHloModule(bytes);
    if (isThorough) await useModule(module);
  },
};

/** Any file at the front door, which has to tell its format first. */
export const anyFile: Format = {
  samples: (files) => [...files],
  mutate: (bytes, random, donor) => {
    const cut = random.below(64);
    const head = mutateBytes(bytes.subarray(0, cut), random, donor.subarray(0, 64));
    return new Uint8Array(Buffer.concat([head, bytes.subarray(cut, random.oneIn(2) ? 2 * cut : undefined)]));
  },
  read: async ({ bytes }) => (await compile(bytes, { backend: "interpreter" })).dispose(),
};
