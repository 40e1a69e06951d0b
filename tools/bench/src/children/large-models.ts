// Models whose weights take most of the memory, each in a new process.
import { randomFillSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as hloom from "hloom";
import { type BrowserContext, chromium } from "playwright-core";
import { build, type Plugin, preview } from "vite";
import { LLAMA_1B, llamaProgram, writeLlamaWeights, writeShards } from "../llama.js";
import { inBench } from "../paths.js";
import { serve } from "./serve.js";

/** What pages/llama/generate.js gives. */
interface Generated {
  readonly tokens: number[];
  readonly logits: number[];
  readonly tokenMs: number;
  readonly downloadMs: number;
  readonly compileMs: number;
}

const INDEX = "model.safetensors.index.json";
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const [PROMPT, STEPS, GPU_LAYERS] = [8, 4, 2];

/** Vite would gzip the shards as it serves them, which takes several times as long as all of loading. */
const uncompressed: Plugin = {
  name: "uncompressed",
  configurePreviewServer(server) {
    server.middlewares.use(({ headers }, _, next) => {
      headers["accept-encoding"] = "identity";
      next();
    });
  },
};

function programsOf(layers: number) {
  const [prefill, decode] = [PROMPT, 1].map((count) =>
    llamaProgram({ ...LLAMA_1B, layers }, count, layers === LLAMA_1B.layers),
  );
  return { prefill, decode };
}

/** The size of the difference over the size of the reference. */
function errorOf({ logits }: Generated, reference: Generated): number {
  const squares = (term: (i: number) => number) => reference.logits.reduce((sum, _, i) => sum + term(i) ** 2, 0);
  return Math.sqrt(squares((i) => logits[i] - reference.logits[i]) / squares((i) => reference.logits[i]));
}

/** The peak resident set of each of the browser's processes, where Linux tells it. */
async function peaksOf(context: BrowserContext): Promise<Map<number, { type: string; bytes: number }>> {
  const session = await context.browser()?.newBrowserCDPSession();
  const processes =
    process.platform === "linux" ? ((await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? []) : [];
  return new Map(
    processes.map(({ id, type }) => [
      id,
      { type, bytes: 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) },
    ]),
  );
}

const methods = {
  /** Square bf16 matrices, called w0, w1 and so on, one to a shard. Gives their bytes. */
  writeMatrices({ folder, count, width }: { folder: string; count: number; width: number }): number {
    // Either sign, and about 1/64 in size.
    const data = () => randomFillSync(new Uint16Array(width * width)).map((random) => (random & 0x807f) | 0x3c00);
    const shard = (i: number) => (): [string, hloom.HostArray][] => [
      [`w${i}`, { dtype: "bf16", shape: [width, width], data: data() }],
    ];
    return writeShards(
      folder,
      Array.from({ length: count }, (_, i) => shard(i)),
    );
  },

  /** Undefined if there is no Chromium. `peakBytes` is the page's process, and how far all the others grew. */
  async runLlama({ folder, threads }: { folder: string; threads: number }) {
    const { findChromium } = await import(inBench("../config/gpu.mjs").href);
    const executablePath: string | undefined = findChromium();
    if (!executablePath) return undefined;
    const { generate } = await import(inBench("pages/llama/generate.js").href);
    const outDir = join(folder, "site");
    const root = fileURLToPath(inBench("pages/llama"));
    const config = { root, configFile: false, logLevel: "error", build: { outDir, emptyOutDir: true } } as const;
    await build(config);
    const fileBytes = writeLlamaWeights(outDir, LLAMA_1B);
    const [whole, first] = [LLAMA_1B.layers, GPU_LAYERS].map((layers) => ({
      programs: programsOf(layers),
      steps: STEPS,
    }));
    const inNode = (job: typeof whole, { tokens }: Generated): Promise<Generated> =>
      generate(hloom, {
        ...job,
        index: pathToFileURL(join(outDir, INDEX)).href,
        options: { backend: "cpu", threads },
        forced: tokens,
      });

    const server = await preview({
      ...config,
      plugins: [uncompressed],
      preview: { host: "localhost", port: 0, headers: ISOLATION },
    });
    const base = `${server.resolvedUrls?.local[0]}`;
    // Without a profile, the browser would keep the download in memory.
    const context = await chromium.launchPersistentContext(join(folder, "profile"), {
      executablePath,
      args: ["--enable-unsafe-webgpu"],
    });
    try {
      const tab = await context.newPage();
      await tab.goto(base);
      const inPage = (job: typeof whole, options: hloom.CompileOptions) =>
        tab.evaluate<Generated>(
          `generate(${JSON.stringify({ ...job, index: base + INDEX, cache: "weights", options })})`,
        );
      const before = await peaksOf(context);
      const wasm = await inPage(whole, { backend: "wasm", threads });
      const peaks = Array.from(await peaksOf(context), ([id, { type, bytes }]) => ({
        type,
        bytes,
        was: before.get(id)?.bytes ?? 0,
      }));
      const page = peaks.filter(({ type }) => type === "renderer").sort((a, b) => b.bytes - a.bytes)[0];
      const peakBytes = page && peaks.reduce((sum, { bytes, was }) => sum + bytes - was, page.was);
      const hasGpu = await tab.evaluate("navigator.gpu?.requestAdapter().then(Boolean)");
      const gpu = hasGpu
        ? await inPage({ ...first, steps: 1 }, { backend: "webgpu", gpuLimits: "default" })
        : undefined;
      await context.close();

      const native = await inNode(whole, wasm);
      const times = ({ tokenMs, downloadMs, compileMs }: Generated) => ({ tokenMs, downloadMs, compileMs });
      return {
        fileBytes,
        peakBytes,
        wasm: { ...times(wasm), error: errorOf(wasm, native) },
        native: times(native),
        gpu: gpu && { layers: GPU_LAYERS, error: errorOf(gpu, await inNode({ ...first, steps: 1 }, gpu)) },
      };
    } finally {
      await context.close();
      await server.close();
    }
  },
};

export type LargeModelMethods = typeof methods;
await serve(methods);
