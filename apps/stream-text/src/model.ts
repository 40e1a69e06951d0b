import { compileInWorker, type DeviceArray, key, type Progress, type WorkerFunction } from "hloom/worker";

/** A token is an ASCII code, and this one stands before and after each fable. */
const END = "\n".charCodeAt(0);

export interface Request {
  /** In ASCII. */
  readonly prompt: string;
  readonly temperature: number;
  readonly seed: number;
}

/** Compiles `decode(params, cache, token, position, key, temperature)` of model/export.py, with `params` bound. */
export function loadDecoder(onProgress: (progress: Progress) => void): Promise<WorkerFunction> {
  return compileInWorker(new URL("model/", document.baseURI), {
    backend: "cpu",
    donate: ["cache"],
    onProgress,
  });
}

/** The program says how large its cache is: [layers, 2, heads, context, head]. */
const cacheShape = ({ inputs }: WorkerFunction) => inputs.find(({ name }) => name === "cache")?.shape.map(Number) ?? [];

/** How many characters a text can have, with its prompt. */
export const contextOf = (decode: WorkerFunction): number => cacheShape(decode)[3];

/** Yields the characters that follow the prompt. Leaving the loop early frees the cache too. */
export async function* write(decode: WorkerFunction, { prompt, temperature, seed }: Request): AsyncGenerator<string> {
  const tokens = [END, ...new TextEncoder().encode(prompt)];
  const shape = cacheShape(decode);
  let cache = await decode.upload({ dtype: "f32", shape, data: new Float32Array(shape.reduce((a, b) => a * b)) });
  try {
    for (let position = 0; position < contextOf(decode); position++) {
      // The cache is donated, so each call updates it in place. Only `next` leaves the device.
      const result = await decode.callOnDevice<{ cache: DeviceArray; next: DeviceArray }>({
        cache,
        token: tokens[position],
        position,
        key: key(seed),
        temperature,
      });
      cache = result.cache;
      const next = Number((await result.next.read()).data[0]);
      result.next.dispose();
      if (position + 1 < tokens.length) continue;
      if (next === END) return;
      tokens.push(next);
      yield String.fromCharCode(next);
    }
  } finally {
    cache.dispose();
  }
}
