import type { Mutator } from "../mutators/mutator.js";

export interface Sample {
  /** Where it came from. With the seed of the run, it decides the mutations. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** For a file that is read with others: those, and its own path among them. */
  readonly folder?: { readonly path: string; readonly files: ReadonlyMap<string, Uint8Array> };
}

export interface Format {
  /** The valid files to start from: found among `files`, or made from them. */
  samples(files: readonly Sample[]): Sample[] | Promise<Sample[]>;
  readonly mutate: Mutator;
  /** With `isThorough`, it goes on to what takes far longer than reading: compiling. */
  read(sample: Sample, isThorough: boolean): unknown;
}

export const named = (files: readonly Sample[], pattern: RegExp): Sample[] =>
  files.filter(({ name }) => pattern.test(name));

export const textOf = ({ bytes }: Sample): string => new TextDecoder().decode(bytes);

export const textSample = (name: string, text: string): Sample => ({ name, bytes: new TextEncoder().encode(text) });
