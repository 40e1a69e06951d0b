/** The built page in headless Chromium, under a strict CSP. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseHlo } from "@hloom/hlo";
import { encodeHloModule } from "@hloom/hlo/proto";
import { hostArray, readArrays, writeNpz } from "hloom";
import { type Browser, chromium, type Page } from "playwright-core";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../../tools/config/gpu.mjs";
import { skipBecause } from "../../../tools/config/gpu-test.mjs";

/** As a header, because the page's own policy does not bind its workers. */
const CSP = {
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:",
};
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

const SQUARE_PLUS = `HloModule square_plus
ENTRY main {
  x = f32[3] parameter(0)
  y = f32[3] parameter(1)
  square = f32[3] multiply(x, x)
  ROOT sum = f32[3] add(square, y)
}`;
const INPUTS = writeNpz(
  new Map([
    ["y", hostArray("f32", [3], [10, 20, 30])],
    ["x", hostArray("f32", [3], [1, 2, 3.5])],
  ]),
);

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

const executablePath = findChromium();
skipBecause(!executablePath && "There is no Chromium. Put it on the PATH, or set HLOOM_CHROMIUM.");

let outDir: string | undefined;
let browser: Browser | undefined;
const servers: Partial<Record<"isolated" | "plain", PreviewServer>> = {};

beforeAll(async () => {
  if (!executablePath) return;
  outDir = mkdtempSync(join(tmpdir(), "hloom-playground-"));
  const root = fileURLToPath(new URL("..", import.meta.url));
  const config = { root, logLevel: "error", build: { outDir, emptyOutDir: true, minify: false } } as const;
  await build(config);
  const serve = (headers: Record<string, string>) =>
    preview({ ...config, configFile: false, preview: { host: "localhost", port: 0, headers } });
  servers.plain = await serve(CSP);
  servers.isolated = await serve({ ...CSP, ...ISOLATION });
  browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-webgpu"] });
}, 180_000);

afterAll(async () => {
  await browser?.close();
  for (const server of Object.values(servers)) await server.close();
  if (outDir) rmSync(outDir, { recursive: true });
});

/** The test fails if the page throws, breaks its CSP, or asks for anything but its own files. */
async function open(kind: keyof typeof servers = "plain"): Promise<Page> {
  const [url] = servers[kind]?.resolvedUrls?.local ?? [];
  const page = await (browser as Browser).newPage();
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(url) || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const expectTexts = (page: Page, selector: string) =>
  expect.poll(() => page.locator(`${selector}:visible`).allTextContents(), { timeout: 30_000 });
const type = (page: Page, text: string) => page.getByRole("textbox", { name: "Program" }).fill(text);
const choose = (page: Page, name: string | RegExp) => page.getByRole("radio", { name }).check();
const press = (page: Page, name: string) => page.getByRole("button", { name }).click();

async function drop(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const);
  const dataTransfer = await page.evaluateHandle((all) => {
    const data = new DataTransfer();
    for (const [name, bytes] of all) data.items.add(new File([new Uint8Array(bytes)], name));
    return data;
  }, contents);
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await page.locator("h2", { hasText: contents[0][0] }).waitFor();
}

async function run(page: Page, only?: "CPU"): Promise<void> {
  await choose(page, "Run");
  if (only) for (const name of ["WebGPU", "Interpreter"]) await page.getByRole("checkbox", { name }).uncheck();
  await press(page, "Run");
}

async function download(page: Page, button: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await file.path());
}

test.each(["plain", "isolated"] as const)(
  "each backend computes a dropped proto on dropped inputs, in a page that is %s",
  async (kind) => {
    const page = await open(kind);
    await drop(page, { "program.pb": encodeHloModule(parseHlo(SQUARE_PLUS)), "inputs.npz": INPUTS });
    await run(page);

    await expectTexts(page, ".badge").toEqual(["reference", "agrees", "agrees"]);
    await expectTexts(page, ".output code").toEqual(["11, 24, 42.25"]);
    const saved = readArrays(await download(page, "Save as .npz"));
    expect([...saved.values()]).toEqual([hostArray("f32", [3], [11, 24, 42.25])]);
    expect(await page.evaluate("crossOriginIsolated")).toBe(kind === "isolated");
  },
);

test("a program is shown from its graph to its shader and its profile", async () => {
  const page = await open();
  await type(page, SQUARE_PLUS);
  await expectTexts(page, "output").toEqual(["4 instructions → 1 kernel"]);
  await page.locator(".node", { hasText: "fusion sum" }).click();
  await press(page, "Open fused_sum");
  await expectTexts(page, ".node b").toEqual(["parameter", "multiply", "parameter", "add"]);

  await choose(page, "Passes");
  await expectTexts(page, ".list :not(.dim) > b").toEqual(["as read", "tuple-flattening", "fusion", "kernel-planning"]);
  await choose(page, /^fusion/);
  await choose(page, "Changes");
  await expectTexts(page, ".cm-changedLine").toContainEqual(expect.stringContaining("fusion(%x, %y)"));

  await choose(page, "Profile");
  await press(page, "Profile on the CPU");
  await expectTexts(page, "td code").toEqual(["loop.0 sum.fusion"]);
  const { traceEvents } = JSON.parse(String(await download(page, "Save a Perfetto trace")));
  expect(traceEvents).toContainEqual(expect.objectContaining({ name: "loop.0 sum.fusion" }));

  await choose(page, "Fusions");
  await expectTexts(page, ".list small").toEqual(["2 ops → f32[3]"]);
  await press(page, "Show loop.0");
  await choose(page, "WebGPU");
  await expectTexts(page, ".results .cm-line").toContainEqual(expect.stringContaining("@compute"));
});

test("a SavedModel runs with its variables, on the shape that is typed", async () => {
  const page = await open();
  await page.getByLabel("SavedModel").setInputFiles(fixture("sum-of-ones"));
  await page.getByLabel("Shape of x").fill("7");
  await page.keyboard.press("Enter");
  await run(page, "CPU");
  await expectTexts(page, ".output code").toEqual(["17.5"]);
});

test("a GraphDef is cut at the feeds and fetches that are typed, and as text is refused under the CSP", async () => {
  const page = await open();
  await drop(page, { "graph.pb": readFileSync(fixture("graph.pb")), "inputs.npz": INPUTS });
  await page.getByLabel("Feeds").fill("x, y");
  await page.getByLabel("Fetches").fill("square:0");
  await page.keyboard.press("Enter");
  await run(page, "CPU");
  await expectTexts(page, ".output code").toEqual(["1, 4, 12.25"]);

  await drop(page, { "graph.pbtxt": 'node { name: "x" op: "Placeholder" }' });
  await expectTexts(page, ".failure pre").toEqual([expect.stringContaining("needs eval; give it in binary")]);
});

test("an error is marked at its line until it is mended", async () => {
  const page = await open();
  await type(page, SQUARE_PLUS.replace("(x, x)", "(x, z)"));
  await expectTexts(page, ".cm-line:has(.cm-lintRange-error)").toEqual(["  square = f32[3] multiply(x, z)"]);
  await press(page, "Go to line 5");
  await page.keyboard.press("Delete");
  await page.keyboard.type("x");
  await expectTexts(page, "output").toEqual(["4 instructions → 1 kernel"]);
  await expectTexts(page, ":is(.cm-lintRange-error, .failure)").toEqual([]);
});

test("an endless loop can be stopped, and the next program runs", async () => {
  const page = await open();
  await type(
    page,
    `HloModule endless
     not_one { n = u32[] parameter(0)  one = u32[] constant(1)  ROOT goes_on = pred[] compare(n, one), direction=NE }
     double { m = u32[] parameter(0)  ROOT twice = u32[] add(m, m) }
     ENTRY main {
       x = u32[] parameter(0)
       even = u32[] add(x, x)
       ROOT loop = u32[] while(even), condition=not_one, body=double
     }`,
  );
  await expectTexts(page, "output").toEqual([expect.stringContaining("8 instructions")]);
  await run(page);
  await press(page, "Stop");
  await expectTexts(page, ".failure b").toEqual(["CANCELLED"]);

  await page.getByLabel("Example").selectOption("monte-carlo.mlir");
  await run(page, "CPU");
  await expectTexts(page, ".output code").toEqual([expect.stringMatching(/^3\.1/)]);
});

test("names from a program or a file stay text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await open();
  await drop(page, {
    [markup]: `func.func @main(%x: tensor<?xf32> loc("${markup}")) -> (tensor<?xf32> {jax.result_info = "${markup}"}) {
      return %x : tensor<?xf32>
    }`,
  });
  await expectTexts(page, ".field").toEqual([`Shape of ${markup}`]);
  await run(page, "CPU");
  await expectTexts(page, ".output h3").toEqual([`${markup} f32[4]`]);
  expect(await page.locator("img[onerror]").count()).toBe(0);

  await type(page, `ENTRY main {\n  ROOT x = f32[] custom-call(), custom_call_target="${markup}"\n}`);
  await expectTexts(page, ".failure pre").toEqual([expect.stringContaining(markup)]);
  await page.locator(".cm-lint-marker-error").hover();
  await expectTexts(page, ".cm-diagnosticText").toEqual([expect.stringContaining(markup)]);
  expect(await page.locator("img[onerror]").count()).toBe(0);
});
