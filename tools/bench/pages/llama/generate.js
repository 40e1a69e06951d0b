// The same code runs in the page and in Node.

/** Reads a prompt, and then takes the likeliest token `steps` times, or else each of `forced`. */
export async function generate({ compile, loadWeights }, { index, programs, options, cache, steps, forced }) {
  const start = performance.now();
  const weights = await loadWeights(new URL(index), { cache });
  const downloaded = performance.now();
  const open = (text) => {
    const donate = Array.from(text.matchAll(/^cache\d+/gm), (_, i) => 2 + i);
    return compile(text, { ...options, weights, donate });
  };
  const [prefill, decode] = [await open(programs.prefill), await open(programs.decode)];
  weights.dispose();
  const loaded = performance.now();

  const integers = (shape, values) => ({ dtype: "s32", shape, data: Int32Array.from(values) });
  const [{ shape: prompt }, , ...states] = prefill.inputs;
  let caches = states.map(({ shape }) => ({
    dtype: "f32",
    shape,
    data: new Float32Array(shape[0] * shape[1] * shape[2]),
  }));
  const feed = async (fn, tokens, position) => {
    const [result, ...updated] = await fn.runOnDevice([
      integers([tokens.length], tokens),
      integers([], [position]),
      ...caches,
    ]);
    caches = updated;
    const { data } = await result.read();
    result.dispose();
    return data;
  };
  let logits = await feed(
    prefill,
    Array.from({ length: prompt[0] }, (_, i) => 1 + 97 * i),
    0,
  );
  const tokens = [];
  let tokenMs = Number.POSITIVE_INFINITY;
  for (let step = 0; step < steps; step++) {
    tokens.push(forced?.[step] ?? logits.indexOf(logits.reduce((a, b) => Math.max(a, b))));
    const before = performance.now();
    logits = await feed(decode, tokens.slice(-1), prompt[0] + step);
    tokenMs = Math.min(tokenMs, performance.now() - before);
  }
  for (const held of [...caches, prefill, decode]) held.dispose();
  return {
    tokens,
    logits: Array.from(logits),
    tokenMs,
    downloadMs: downloaded - start,
    compileMs: loaded - downloaded,
  };
}
