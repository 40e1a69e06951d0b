import type { Random } from "../random.js";
import { type Mutator, otherInteger } from "./mutator.js";

type TextMutator = (text: string, random: Random, donor: string) => string;

const INTEGER = /(?<![\w.%#])-?\d+(?![\d.])|(?<=[\dx]x|\d_)\d+/g;
const WORD = /[A-Za-z_][\w.-]*/g;
const TOKEN = /[%@#!^]?[\w.-]+|"[^"\n]*"|\S/g;
const GROUP = /\([^()\n]*\)|\[[^[\]\n]*\]|\{[^{}\n]*\}|<[^<>\n]*>/g;
const LIST_ITEM = /,[^,()[\]{}<>\n]+|(?<=[([{])[^,()[\]{}<>\n]+,?|\d+x/g;
const LINE = /.*\n/g;

/** Things that can stand for each other, in HLO, MLIR and text protos. */
const CLASSES = [
  /\b(?:pred|[suc]\d+|b?f\d+\w*)(?=\[)/g,
  /(?<=[x<])(?:u?i\d+|b?f\d+\w*|complex<f\d+>)(?=>)/g,
  /\b\w+\[[\d,]*\](?:\{[\d,]*\})?/g,
  /tensor<[^<>]*>/g,
  /%[\w.#-]+|(?<=[(,] ?)[A-Za-z_][\w.-]*(?=[,)])/g,
  /(?<= )[a-z-]+(?=\()|(?:stablehlo|chlo)\.\w+/g,
  /@\w+|(?<==)%?[A-Za-z][\w.]*/g,
  /\b[A-Z][A-Z_\d]+\b/g,
  /"[^"\n]*"/g,
  GROUP,
  WORD,
];

const ODDITIES = [
  ...["", "()", "{}", "[]", "<>", "?", "*", "...", "-", '"', "\\", "/*", "//", "\0", "\uFEFF", "\r", "é", "\u{1F600}"],
  ...["nan", "-inf", "1e999", "0x", "0.5", "true", "null", "token[]", "tuple<>", "!stablehlo.token", "tensor<*xf32>"],
  ...["__proto__", "constructor", "toString", '"__proto__"', "../..", "9".repeat(400)],
];

const matchesOf = (text: string, pattern: RegExp): RegExpExecArray[] => Array.from(text.matchAll(pattern));

function replaceOne(text: string, pattern: RegExp, random: Random, change: (found: string) => string): string {
  const match = random.pick(matchesOf(text, pattern));
  return match ? text.slice(0, match.index) + change(match[0]) + text.slice(match.index + match[0].length) : text;
}

/** A change that is made everywhere tends to leave the program valid, and so reaches what lies behind the reader. */
function replaceEvery(text: string, pattern: RegExp, random: Random, change: (found: string) => string): string {
  const chosen = random.pick(matchesOf(text, pattern))?.[0];
  if (chosen === undefined) return text;
  const replacement = change(chosen);
  return text.replace(pattern, (found) => (found === chosen ? replacement : found));
}

const integers =
  (replace: typeof replaceOne): TextMutator =>
  (text, random) =>
    replace(text, INTEGER, random, (found) => String(otherInteger(BigInt(found), random)));

const alike =
  (replace: typeof replaceOne, patterns: readonly RegExp[]): TextMutator =>
  (text, random, donor) => {
    const pattern = random.pick(patterns.filter((candidate) => text.search(candidate) >= 0)) ?? TOKEN;
    const others = matchesOf(random.oneIn(2) ? donor : text, pattern);
    return replace(text, pattern, random, (found) => random.pick(others)?.[0] ?? found);
  };

const pieces =
  (change: (found: string, random: Random) => string): TextMutator =>
  (text, random) =>
    replaceOne(text, random.pick([TOKEN, GROUP, LIST_ITEM, LIST_ITEM, LINE]), random, (found) => change(found, random));

const nestDeeply: TextMutator = (text, random) =>
  replaceOne(text, /\w*[([{<]/g, random, (opening) => opening.repeat(random.pick([70, 20_000])));

/** Long enough to show a pattern that is tried again from each of its characters. */
const addLongRun: TextMutator = (text, random) =>
  replaceOne(text, TOKEN, random, (found) => random.pick(["\n", " ", "0", "a", "-", "\\"]).repeat(200_000) + found);

const TEXT_MUTATORS: readonly TextMutator[] = [
  integers(replaceOne),
  integers(replaceOne),
  integers(replaceEvery),
  integers(replaceEvery),
  alike(replaceOne, CLASSES),
  alike(replaceOne, CLASSES),
  alike(replaceOne, CLASSES),
  alike(replaceEvery, CLASSES),
  alike(replaceEvery, CLASSES.slice(0, 2)),
  alike(replaceOne, [LINE]),
  pieces(() => ""),
  pieces((found, random) => found.repeat(random.pick([2, 2, 2, 70]))),
  pieces((_, random) => random.pick(ODDITIES)),
  (text, random, donor) =>
    (random.oneIn(4) ? random.pick([nestDeeply, addLongRun]) : pieces(() => ""))(text, random, donor),
];

const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];

const onText =
  (mutators: readonly TextMutator[]): Mutator =>
  (bytes, random, donor) =>
    encoder.encode(random.pick(mutators)(decoder.decode(bytes), random, decoder.decode(donor)));

/** Changes numbers, names, types, brackets and lines. */
export const mutateText = onText(TEXT_MUTATORS);

/** Changes a size or an element type wherever it stands. */
export const mutateTypes = onText([integers(replaceEvery), alike(replaceEvery, CLASSES.slice(0, 2))]);

/** Changes a number among the attributes of an HLO root, and leaves the root's shape to be inferred anew. */
export const mutateRootAttribute = onText([
  (text, random, donor) =>
    text.replace(
      /(ROOT \S+ = )((?:\(.*?\)|\S+) )?([a-z-]+\(.*?\))(.*)(?=\n\}\s*$)/,
      (_, name, shape = "", op, attributes) =>
        name + (random.oneIn(4) ? shape : "") + op + integers(replaceOne)(attributes, random, donor),
    ),
]);
