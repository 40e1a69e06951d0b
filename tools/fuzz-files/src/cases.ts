import type { Sample } from "./formats/format.js";
import { FORMATS, type FormatName } from "./formats/index.js";
import { Random } from "./random.js";

export interface Case {
  readonly format: FormatName;
  readonly sample: Sample;
  readonly isThorough: boolean;
}

export interface CaseOptions {
  readonly seed: number;
  readonly count: number;
  readonly formats: readonly FormatName[];
  /** Of this many files, one is compiled if it can be read. A single op always is. */
  readonly compileOneIn: number;
}

/** Nothing watches the mutators, whose own patterns are slow on a file that one of them has blown up. */
const MAX_MUTATED_BYTES = 40_000;

/** The formats take turns, and so do the files of each. */
export async function* mutatedFiles(files: readonly Sample[], options: CaseOptions): AsyncGenerator<Case> {
  const { seed, count, formats, compileOneIn } = options;
  const samplesOf = await Promise.all(formats.map((format) => FORMATS[format].samples(files)));
  for (let i = 0; i < count; i++) {
    const [format, samples] = [formats[i % formats.length], samplesOf[i % formats.length]];
    if (samples.length === 0) throw new Error(`There is no seed file for ${format}`);
    const turn = Math.floor(i / formats.length);
    const sample = samples[turn % samples.length];
    const random = new Random(`${seed} ${format} ${sample.name} ${Math.floor(turn / samples.length)}`);
    let { bytes } = sample;
    do bytes = FORMATS[format].mutate(bytes, random, random.pick(samples).bytes);
    while (random.oneIn(3) && bytes.length < MAX_MUTATED_BYTES);
    yield { format, sample: { ...sample, bytes }, isThorough: format.endsWith("-op") || random.oneIn(compileOneIn) };
  }
}
