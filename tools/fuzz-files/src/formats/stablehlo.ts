import { readStableHlo } from "@hloom/stablehlo";
import { mutateBytes, mutateSmallVarint, mutateWord } from "../mutators/bytes.js";
import { anyOf, type Mutator } from "../mutators/mutator.js";
import { mutateText, mutateTypes } from "../mutators/text.js";
import { lowerProgram } from "./compile.js";
import { type Format, named, type Sample, textOf, textSample } from "./format.js";

export const mlirText: Format = {
  samples: (files) => named(files, /\.mlir$/),
  mutate: anyOf(mutateText, mutateText, mutateText, mutateText, mutateBytes),
  read: (sample, isThorough) => lowerProgram(readStableHlo(textOf(sample)), isThorough),
};

const ONE_LINE_OP = /^ *%\w+ = ("?(?:stablehlo|chlo)\.(\w+)"?[^\n@]*) : \(([^()]*)\) -> (tensor<\S*>)$/gm;

/** A function for each op of each file that stands on one line with its operands' types. */
function singleOps(file: Sample): Sample[] {
  const programs = Array.from(textOf(file).matchAll(ONE_LINE_OP), ([, op, name, inputs, result]) => {
    let count = 0;
    const body = `%r = ${op.replace(/%[\w#]+/g, () => `%a${count++}`)} : (${inputs}) -> ${result}`;
    const args = (inputs.match(/tensor<\S*>/g) ?? []).map((type, i) => `%a${i}: ${type}`);
    return [name, `func.func @main(${args.join(", ")}) -> ${result} {\n${body}\nreturn %r : ${result}\n}\n`] as const;
  });
  return Array.from(new Map(programs), ([name, text]) => textSample(`${file.name}/${name}`, text));
}

/** With a result of any shape, a changed attribute still verifies. */
const unrankResult: Mutator = (bytes) =>
  new TextEncoder().encode(new TextDecoder().decode(bytes).replace(/(?<=-> tensor<)(?:\d+x)*(?!\*)/g, "*x"));

export const mlirOp: Format = {
  samples: (files) => named(files, /\.mlir$/).flatMap(singleOps),
  mutate: anyOf(mutateTypes, mutateText, (bytes, random, donor) =>
    mutateText(unrankResult(bytes, random, donor), random, donor),
  ),
  read: mlirText.read,
};

export const mlirBytecode: Format = {
  samples: (files) => named(files, /\.mlirbc$/),
  mutate: anyOf(mutateSmallVarint, mutateSmallVarint, mutateSmallVarint, mutateBytes),
  read: ({ bytes }, isThorough) => lowerProgram(readStableHlo(bytes), isThorough),
};

export const jaxExport: Format = {
  samples: (files) => named(files, /\.jaxexport$/),
  mutate: anyOf(mutateWord, mutateSmallVarint, mutateSmallVarint, mutateBytes),
  read: mlirBytecode.read,
};
