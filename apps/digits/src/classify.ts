import { readFile } from "node:fs/promises";
import { compile, readArrays } from "hloom";

export const SIDE = 8;
const CLASSES = 10;

export interface Digit {
  /** Row by row, from 0 for blank to 16 for full ink. */
  readonly pixels: readonly number[];
  readonly label: number;
  readonly confidence: number;
}

/** Runs the model on the images that come with it. */
export async function classify(): Promise<Digit[]> {
  const [images] = readArrays(await readFile(new URL("../model/inputs.npz", import.meta.url))).values();
  const model = await compile(new URL("../model/program.hlo", import.meta.url));
  try {
    const [probabilities, labels] = await model.run([images]);
    return Array.from({ length: images.shape[0] }, (_, i) => {
      const label = Number(labels.data[i]);
      return {
        pixels: Array.from({ length: SIDE * SIDE }, (_, at) => Number(images.data[i * SIDE * SIDE + at])),
        label,
        confidence: Number(probabilities.data[i * CLASSES + label]),
      };
    });
  } finally {
    model.dispose();
  }
}
