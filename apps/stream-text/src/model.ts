import {
  compileInWorker,
  type DeviceArray,
  key,
  loadWeightsInWorker,
  type Progress,
  type WorkerFunction,
} from "hloom/worker";

/** A token is an ASCII code, and this one stands before and after each fable. */
const END = "\n".charCodeAt(0);

export interface Request {
  /** In ASCII. */
  readonly prompt: string;
  readonly temperature: number;
  readonly seed: number;
}

/** The two functions of model/export.py, with `params` bound. */
export interface Decoder {
  /** `prefill(cache, tokens, last, key, temperature)` */
  readonly prefill: WorkerFunction;
  /** `decode(cache, token, position, key, temperature)` */
  readonly decode: WorkerFunction;
}

type Step = { cache: DeviceArray; next: DeviceArray };

/** The program says how large its cache is: [layers, 2, heads, context, head]. */
const cacheShape = ({ inputs }: WorkerFunction) => inputs.find(({ name }) => name === "cache")?.shape.map(Number) ?? [];

/** How many characters a text can have, with its prompt. */
export const contextOf = ({ decode }: Pick<Decoder, "decode">): number => cacheShape(decode)[3];

export async function loadDecoder(onProgress: (progress: Progress) => void): Promise<Decoder> {
  const folder = new URL("model/", document.baseURI);
  const weights = await loadWeightsInWorker(new URL("model.safetensors.index.json", folder), { onProgress });
  try {
    const options = { backend: "cpu", weights, donate: ["cache"] } as const;
    const decode = await compileInWorker(folder, { ...options, signature: "decode" });
    // Padding is sound: a token sees none after it, and decoding writes over the cache before it looks there.
    const buckets = [32, contextOf({ decode })];
    const prefill = await compileInWorker(folder, { ...options, signature: "prefill", buckets });
    return { prefill, decode };
  } finally {
    // The functions go on sharing one copy.
    weights.dispose();
  }
}

/** Yields the characters that follow the prompt. Leaving the loop early frees the cache too. */
export async function* write(decoder: Decoder, { prompt, temperature, seed }: Request): AsyncGenerator<string> {
  const tokens = [END, ...new TextEncoder().encode(prompt)];
  if (tokens.length > contextOf(decoder)) return;
  const shape = cacheShape(decoder.decode);
  const sampling = { key: key(seed), temperature };
  const empty = { dtype: "f32", shape, data: new Float32Array(shape.reduce((a, b) => a * b)) } as const;
  let step = await decoder.prefill.callOnDevice<Step>({ cache: empty, tokens, last: tokens.length - 1, ...sampling });
  try {
    for (let position = tokens.length; ; position++) {
      const token = Number((await step.next.read()).data[0]);
      step.next.dispose();
      if (token === END) return;
      yield String.fromCharCode(token);
      if (position === contextOf(decoder)) return;
      // The cache is donated, so each call updates it in place. Only `next` leaves the device.
      step = await decoder.decode.callOnDevice<Step>({ cache: step.cache, token, position, ...sampling });
    }
  } finally {
    step.cache.dispose();
  }
}
