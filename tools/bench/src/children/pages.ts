// Builds one of the pages with Vite, opens it in Chromium, and weighs the scripts that it and its workers fetch.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { compileToBytes } from "hloom";
import { chromium } from "playwright-core";
import { build, type Plugin, preview } from "vite";
import { inBench } from "../paths.js";
import { serve } from "./serve.js";

/** Without these a page has no threads, and never fetches the worker's script. */
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
/** The root of a sum of 256 ones. */
const RESULT = 16;

const methods = {
  /** The gzipped bytes of each script, or undefined if there is no Chromium. */
  async weigh({ page, outDir }: { page: string; outDir: string }): Promise<Record<string, number> | undefined> {
    const { findChromium } = await import(inBench("../config/gpu.mjs").href);
    const executablePath: string | undefined = findChromium();
    if (!executablePath) return undefined;

    const root = fileURLToPath(inBench(`pages/${page}`));
    const config = { root, configFile: false, logLevel: "error", build: { outDir, emptyOutDir: true } } as const;
    await build(config);
    const text = readFileSync(inBench("pages/program.hlo"), "utf8");
    writeFileSync(join(outDir, "program.hlo"), text);
    writeFileSync(join(outDir, "program.hloom"), await compileToBytes(text, { fma: false }));

    const fetched = new Set<string>();
    const recorder: Plugin = {
      name: "recorder",
      configurePreviewServer(server) {
        server.middlewares.use(({ url }, _, next) => {
          if (url?.endsWith(".js")) fetched.add(url);
          next();
        });
      },
    };
    const server = await preview({
      ...config,
      plugins: [recorder],
      preview: { host: "localhost", port: 0, headers: ISOLATION },
    });
    const browser = await chromium.launch({ executablePath });
    try {
      const tab = await browser.newPage();
      await tab.goto(`${server.resolvedUrls?.local[0]}`);
      const result = await tab.evaluate("result");
      if (result !== RESULT) throw new Error(`the page's result is ${result}, not ${RESULT}`);
      if (![...fetched].some((url) => url.includes("worker"))) throw new Error("the page started no worker");
    } finally {
      await browser.close();
      await server.close();
    }

    const sizes: Record<string, number> = {};
    for (const url of fetched) {
      const name = basename(url).replace(/-[\w-]{8}\.js$/, "");
      sizes[name] = (sizes[name] ?? 0) + gzipSync(readFileSync(join(outDir, url))).length;
    }
    return sizes;
  },
};

export type PageMethods = typeof methods;
await serve(methods);
