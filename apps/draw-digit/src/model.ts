import { compileInWorker, type HostArray, type Progress, toNested } from "hloom/worker";

export interface Reading {
  readonly digit: number;
  readonly probabilities: number[];
  /** The drawing as the network sees it: rows of ink, from 0 to 1. */
  readonly image: number[][];
}

/** Compiles `classify(params, pixels)` of model/export.py. The folder's weights bind `params`, which leaves `pixels`. */
export async function loadClassifier(onProgress: (progress: Progress) => void) {
  const classify = await compileInWorker(new URL("model/", document.baseURI), {
    backend: "cpu",
    onProgress,
  });

  return async (drawing: ImageData): Promise<Reading> => {
    const result = await classify.call<Record<keyof Reading, HostArray>>({ pixels: new Uint8Array(drawing.data) });
    return {
      digit: toNested(result.digit) as number,
      probabilities: toNested(result.probabilities) as number[],
      image: toNested(result.image) as number[][],
    };
  };
}
