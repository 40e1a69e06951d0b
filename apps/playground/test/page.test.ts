import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseHlo } from "@hloom/hlo";
import { encodeHloModule } from "@hloom/hlo/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { hostArray, readArrays, writeNpy, writeNpz } from "hloom";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { inFirefox } from "../../../tools/pack/src/firefox.mjs";
import {
  addressOf,
  choose,
  download,
  drop,
  expectTexts,
  find,
  open,
  PHONE,
  press,
  publish,
  run,
  site,
  type,
} from "./browser.js";
import { checkTrace } from "./trace-format.js";

const SQUARE_PLUS = `HloModule square_plus
ENTRY main {
  x = f32[3] parameter(0)
  y = f32[3] parameter(1)
  square = f32[3] multiply(x, x)
  ROOT sum = f32[3] add(square, y)
}`;
const SUBTRACT = `func.func @main(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = stablehlo.subtract %x, %y : tensor<3xf32>
  return %0 : tensor<3xf32>
}`;
/** Its kernels have other numbers on WebGPU, where the sort takes several. */
const SORTED_WAVES = `HloModule sorted_waves
less { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT lt = pred[] compare(a, b), direction=LT }
ENTRY main {
  x = f32[4096] parameter(0)
  sorted = f32[4096] sort(x), dimensions={0}, to_apply=less
  one = f32[] constant(1)
  ones = f32[4096] broadcast(one), dimensions={}
  same = f32[4096] multiply(sorted, ones)
  wave = f32[4096] floor(same), metadata={source_file="model.py" source_line=12}
  ROOT result = f32[4096] sort(wave), dimensions={0}, to_apply=less
}`;
const ENDLESS = `HloModule endless
not_one { n = u32[] parameter(0)  one = u32[] constant(1)  ROOT goes_on = pred[] compare(n, one), direction=NE }
double { m = u32[] parameter(0)  ROOT twice = u32[] add(m, m) }
ENTRY main {
  x = u32[] parameter(0)
  even = u32[] add(x, x)
  ROOT loop = u32[] while(even), condition=not_one, body=double
}`;
const INPUTS = writeNpz(
  new Map([
    ["y", hostArray("f32", [3], [10, 20, 30])],
    ["x", hostArray("f32", [3], [1, 2, 3.5])],
  ]),
);

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

const expectProgram = (page: Page) =>
  expect.poll(async () => (await page.locator(".source .cm-line").allTextContents()).join("\n"), { timeout: 30_000 });
const focusedText = (page: Page) => page.evaluate(() => document.activeElement?.textContent);

test.each(["plain", "isolated"] as const)(
  "each backend computes a dropped proto on dropped inputs, in a page that is %s",
  async (kind) => {
    const page = await open({ kind });
    await drop(page, { "program.pb": encodeHloModule(parseHlo(SQUARE_PLUS)), "inputs.npz": INPUTS });
    await run(page);

    await expectTexts(page, ".badge").toEqual(["reference", "agrees", "agrees"]);
    await expectTexts(page, ".output code").toEqual(["11, 24, 42.25"]);
    await expectTexts(page, ".inputs td").toEqual(['"x" of inputs.npz', '"y" of inputs.npz']);
    expect(await page.evaluate("crossOriginIsolated")).toBe(kind === "isolated");
  },
);

test("inputs outlast their program, are refused where their order is in doubt, and may be a float64 .npy each", async () => {
  const page = await open();
  await drop(page, { "inputs.npz": INPUTS });
  await drop(page, { "subtract.mlir": SUBTRACT });
  await run(page, "CPU");
  await expectTexts(page, ".failure pre").toContainEqual(expect.stringContaining("Cannot tell which array is which"));
  expect(await page.locator(".output").count()).toBe(0);

  await press(page, "Remove inputs.npz");
  await drop(page, { "arg1.npy": writeNpy(hostArray("f64", [3], [10, 20, 30])) });
  await drop(page, { "arg0.npy": writeNpy(hostArray("f32", [3], [1, 2, 3])) });
  await expectTexts(page, ".inputs td").toEqual(["arg0.npy", "arg1.npy, converted from f64"]);
  await press(page, "Run");
  await expectTexts(page, ".output code").toEqual(["-9, -18, -27"]);
});

test("a program is shown from its graph to its shader and its profile, and each view keeps its place", async () => {
  const page = await open();
  await type(page, SQUARE_PLUS);
  await expectTexts(page, "output").toEqual(["4 instructions → 1 kernel"]);
  await page.locator(".node", { hasText: "sum.fusion" }).click();
  await press(page, "Open fused_sum");
  await expect.poll(() => focusedText(page)).toBe("sumadd f32[3]");

  await choose(page, "Passes");
  await expectTexts(page, ".list :not(.dim) > b").toEqual(["as read", "tuple-flattening", "fusion", "kernel-planning"]);
  await choose(page, /^fusion/);
  await choose(page, "Changes");
  await expectTexts(page, ".cm-changedLine").toContainEqual(expect.stringContaining("fusion(%x, %y)"));

  await choose(page, "Graph");
  await press(page, "← Leave fused_sum");
  await expect.poll(() => focusedText(page)).toBe("sum.fusionf32[3]");
  await page.getByLabel("Stage").selectOption("as read");
  await choose(page, "Passes");
  await expectTexts(page, ".list label:has(:checked) b").toEqual(["fusion"]);
  await choose(page, "Graph");
  await expectTexts(page, ".node b").toEqual(["x", "y", "square", "sum"]);

  await choose(page, "Fusions");
  await expectTexts(page, ".list small").toEqual(["2 ops → f32[3]"]);
  await press(page, "Show loop.0");
  await choose(page, "WebGPU");
  await expectTexts(page, ".results .cm-line").toContainEqual(expect.stringContaining("@compute"));
});

test("the selection leads to an instruction's passes, fusion, kernel, buffer, time and source, on each target", async () => {
  const page = await open();
  await type(page, SORTED_WAVES);
  await expectTexts(page, "output").toEqual([expect.stringContaining("10 instructions")]);
  await find(page, "%same");
  await expectTexts(page, ".story dd").toEqual(["removed by simplification", "line 8"]);
  await expectTexts(page, ".node[aria-pressed=true] b").toEqual(["same"]);

  await choose(page, "Profile");
  await press(page, "Profile on the CPU");
  await page.locator("td button", { hasText: "result.fusion" }).waitFor();
  await find(page, "floor");
  await expectTexts(page, ".story dd").toEqual([
    "changed by simplificationmoved by fusion",
    "wave.fusion",
    "loop.1",
    "16 KiB, its fusion's",
    expect.stringMatching(/(s|tick), its fusion's$/),
    "line 9model.py:12",
  ]);
  await expectTexts(page, "tr[aria-current=true] code").toEqual(["loop.1 wave.fusion"]);
  await press(page, "changed by simplification");
  await expectTexts(page, ".results .cm-line.marked").toEqual([expect.stringContaining("floor(%sorted)")]);
  await press(page, /^16 KiB/);
  await expectTexts(page, ".list label:has(:checked) small").toEqual(["16 KiB, f32[4096]"]);

  await press(page, "loop.1");
  await choose(page, "WebGPU");
  await page.getByRole("radio", { name: "Loop IR" }).click();
  await expectTexts(page, ".results h3").toEqual(["The kernel of wave.fusion"]);
  await expectTexts(page, ".results .cm-line").toContainEqual(expect.stringContaining("floor"));
  await expectTexts(page, ".list label:has(:checked) b").not.toEqual(["loop.1"]);
});

test("Find steps through its matches while it is typed in, and zooming keeps the middle of the graph", async () => {
  const page = await open();
  await page.getByLabel("Example").selectOption("training-step.hlo");
  await page.locator("h2", { hasText: "training-step" }).waitFor();
  await find(page, "");
  await page.keyboard.type("d\no\nt\n");
  expect(await page.getByLabel("Find an instruction").inputValue()).toBe("dot");
  await expectTexts(page, ".find .note").toEqual([expect.stringMatching(/^1 of \d+ found$/)]);
  await page.keyboard.press("Enter");
  await expectTexts(page, ".find .note").toEqual([expect.stringMatching(/^2 of/)]);

  await page.getByLabel("Stage").selectOption("as read");
  await expect.poll(() => page.locator(".node").count()).toBeGreaterThan(30);
  const frame = page.locator(".frame");
  const middle = () => frame.evaluate((box) => (box.scrollTop + box.clientHeight / 2) / box.scrollHeight);
  await frame.evaluate((box) => box.scrollTo(0, (box.scrollHeight - box.clientHeight) / 2));
  await press(page, "Zoom in");
  expect(await middle()).toBeCloseTo(0.5, 1);
  await press(page, "Fit");
  expect(
    await frame.evaluate((box) => [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth]),
  ).toEqual([0, 0]);
});

test("an edited program outlasts a reload, an example and files that are no programs, and can be downloaded", async () => {
  const page = await open();
  await drop(page, { "inputs.npz": INPUTS });
  await type(page, SQUARE_PLUS);
  await expectTexts(page, "output").toEqual(["4 instructions → 1 kernel"]);
  await page.reload();
  await expectProgram(page).toBe(SQUARE_PLUS);
  await expectTexts(page, ".files button").toEqual(["inputs.npz ✕"]);

  await drop(page, { "table.csv": "a,b\n1,2\n" });
  await drop(page, {
    "image.png": readFileSync(new URL("../../../docs/playground.png", import.meta.url)).subarray(0, 500),
  });
  await expectTexts(page, ".source .failure pre").toEqual([expect.stringContaining("image.png was not opened.")]);
  await expectProgram(page).toBe(SQUARE_PLUS);

  // Another tab starts from the same work, and then goes its own way.
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expectProgram(other).toBe(SQUARE_PLUS);
  await page.getByLabel("Example").selectOption("attention.mlir");
  await page.getByLabel("Example").selectOption("diffusion.hlo");
  await type(other, SUBTRACT);
  await expectTexts(other, "output").toEqual(["3 instructions → 1 kernel"]);
  await page.reload();
  await expectTexts(page, ".source h2").toEqual(["diffusion.hlo"]);
  await press(page, "Undo open");
  await expectProgram(page).toBe(SQUARE_PLUS);
  expect(String(await download(page, "Download"))).toBe(SQUARE_PLUS);
});

test("work that the first version of the page stored still opens", async () => {
  const page = await open();
  await page.locator(".node").first().waitFor();
  await page.evaluate(
    async ([source, bytes]) => {
      const opening = indexedDB.open("hloom-playground");
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const writing = opening.result.transaction("v1", "readwrite");
      const [store, shapes] = [writing.objectStore("v1"), new Map()];
      store.put(["old"], "tabs");
      store.put({ name: "kept.hlo", source, shapes }, ["old", "program"]);
      store.put([{ name: "kept.npz", bytes: new Uint8Array(bytes) }], ["old", "inputFiles"]);
      store.put([{ name: "earlier.hlo", source, shapes, inputFiles: [] }], ["old", "earlier"]);
      await new Promise((resolve) => writing.addEventListener("complete", resolve));
    },
    [SQUARE_PLUS, [...INPUTS]] as const,
  );
  await page.reload();
  await run(page, "CPU");
  await expectTexts(page, ".output code").toEqual(["11, 24, 42.25"]);
  await press(page, "Undo open");
  await expectTexts(page, ".source h2").toEqual(["earlier.hlo"]);
});

test("a SavedModel runs with its variables, on the signature and the shape that are chosen, and so does its link", async () => {
  const folder = join(site, "two-signatures");
  mkdirSync(folder);
  cpSync(fixture("sum-of-ones"), folder, { recursive: true });
  const model = tensorflow.SavedModel.decode(readFileSync(join(folder, "saved_model.pb")));
  const signatures = model.metaGraphs[0].signatureDef ?? {};
  const { outputs, ...rest } = signatures.serving_default;
  signatures.other = { ...rest, outputs: { total: Object.values(outputs ?? {})[0] } };
  writeFileSync(join(folder, "saved_model.pb"), tensorflow.SavedModel.encode(model).finish());

  const page = await open();
  await page.getByLabel("Open folder").setInputFiles(folder);
  await page.getByLabel("Signature").selectOption("other");
  await page.getByLabel("Shape of x").fill("seven");
  await page.keyboard.press("Enter");
  await expectTexts(page, ".fault").toEqual([expect.stringContaining("Expected whole numbers")]);
  await page.getByLabel("Shape of x").fill("(7,)");
  await page.keyboard.press("Enter");
  await press(page, "Copy link");
  const link = new URL(await page.locator("input[readonly]").inputValue());

  const visitor = await open({ fragment: link.hash });
  await visitor.getByLabel("Shape of x").waitFor();
  await run(visitor, "CPU");
  await expectTexts(visitor, ".output code").toEqual(["17.5"]);
  expect(readArrays(await download(visitor, "Save as .npz"))).toEqual(
    new Map([["total", hostArray("f32", [], [17.5])]]),
  );
  expect(new URL(visitor.url()).hash).toBe("");
});

test("a GraphDef is cut where it is told to be, keeps its inputs as HLO, and as text is refused under the CSP", async () => {
  const page = await open();
  await drop(page, { "graph.pb": readFileSync(fixture("graph.pb")), "inputs.npz": INPUTS });
  await page.getByLabel("Feeds").fill("x:0, y:0");
  await page.getByText("4 nodes").click();
  await page.getByLabel("Fetch square").check();
  await run(page, "CPU");
  await expectTexts(page, ".output code").toEqual(["11, 24, 42.25", "1, 4, 12.25"]);

  await press(page, "Edit as text");
  await page.locator("h2", { hasText: "graph.hlo" }).waitFor();
  await press(page, "Run");
  await expectTexts(page, ".output code").toEqual(["11, 24, 42.25", "1, 4, 12.25"]);

  await drop(page, { "graph.pbtxt": 'node { name: "x" op: "Placeholder" }' });
  await expectTexts(page, ".failure pre").toEqual([expect.stringContaining("needs eval; give it in binary")]);
});

test("a TF.js model opens from its JSON and its shard, and lists its nodes", async () => {
  const T = { type: "DT_FLOAT" };
  const shape = { dim: [{ size: "3" }] };
  const node = [
    { name: "x", op: "Placeholder", attr: { dtype: T, shape: { shape } } },
    { name: "w", op: "Const", attr: { dtype: T, value: { tensor: { dtype: "DT_FLOAT", tensorShape: shape } } } },
    { name: "product", op: "Mul", input: ["x", "w"], attr: { T } },
  ];
  const weightsManifest = [{ paths: ["shard.bin"], weights: [{ name: "w", shape: [3], dtype: "float32" }] }];
  const page = await open();
  await drop(page, {
    "model.json": JSON.stringify({ format: "graph-model", modelTopology: { node }, weightsManifest }),
    "shard.bin": new Uint8Array(Float32Array.of(2, 3, 4).buffer),
    "inputs.npz": INPUTS,
  });
  await page.getByText("3 nodes").waitFor();
  await run(page, "CPU");
  await expectTexts(page, ".output code").toEqual(["2, 6, 14"]);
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

  await type(page, SQUARE_PLUS.replace("multiply", "mutliply"));
  await expectTexts(page, ".failure pre").toEqual([expect.stringContaining("Did you mean multiply?")]);
});

test("an endless loop outlasts a double click and a change of target, can be stopped, and the next program runs", async () => {
  const page = await open();
  await type(page, ENDLESS);
  await expectTexts(page, "output").toEqual([expect.stringContaining("8 instructions")]);
  await choose(page, "Run");
  await page.getByRole("button", { name: "Run" }).dblclick();
  await expectTexts(page, "td .busy").toEqual(["Running"]);
  await press(page, "Stop");
  await expectTexts(page, ".failure b").toEqual(["CANCELLED"]);

  await choose(page, "Profile");
  await press(page, "Profile on the CPU");
  await choose(page, "WebGPU");
  await press(page, "Stop");
  await choose(page, "CPU");
  await expectTexts(page, ".failure b").toEqual(["CANCELLED"]);

  await page.getByLabel("Example").selectOption("monte-carlo.mlir");
  await run(page, "CPU");
  await expectTexts(page, ".output code").toEqual([expect.stringMatching(/^3\.1/)]);
});

test("the saved trace of a loop keeps to the format, with each trip inside the loop", async () => {
  const page = await open({ kind: "isolated" });
  // On a small grid the whole loop would be one kernel.
  const small = readFileSync(new URL("../examples/diffusion.hlo", import.meta.url), "utf8");
  await type(page, small.replace(/\b9([678])\b/g, "409$1"));
  await page.locator("output", { hasText: "kernels" }).waitFor();
  await choose(page, "Profile");
  await press(page, "Profile on the CPU");
  const events = checkTrace(String(await download(page, "Save a Perfetto trace")));
  const loop = events.find(({ name }) => name.startsWith("while"));
  const trips = events.filter(({ ts, dur }) => loop && ts >= loop.ts && ts + dur <= loop.ts + loop.dur);
  expect(trips.length).toBeGreaterThan(20);
  for (const name of await page.locator("td code").allTextContents())
    expect(events).toContainEqual(expect.objectContaining({ name }));
});

test("on a phone with no GPU, every view fits, and each value of an output can be read", async () => {
  const page = await open(PHONE);
  await page.evaluate(() => Object.assign(navigator.gpu, { requestAdapter: async () => null }));
  await type(
    page,
    `ENTRY main {
      all = s32[3600] iota(), iota_dimension=0
      ROOT cube = s32[3,60,20] reshape(all)
    }`,
  );
  await expectTexts(page, "output").toEqual([expect.stringContaining("2 instructions")]);
  await run(page);
  await expectTexts(page, ".badge").toEqual(["reference", "agrees"]);
  expect(await page.getByRole("checkbox", { name: "WebGPU" }).isChecked()).toBe(false);
  await press(page, "Show all");
  const dimension = (i: number) => page.getByRole("group", { name: `Dimension ${i}` });
  for (const i of [0, 0, 1, 2]) await dimension(i).getByLabel("Forward").tap();
  await expectTexts(page, ".values tbody tr:last-child > *").toEqual(["59", "3596", "3597", "3598", "3599"]);
  await choose(page, "Picture");
  await expectTexts(page, "figcaption").toEqual(["From 3416, dark, to 3599, light."]);

  await page.getByLabel("Example").selectOption("classifier.hlo");
  for (const width of [320, 900]) {
    await page.setViewportSize({ width, height: 568 });
    for (const tab of await page.locator("nav label").all()) {
      await tab.tap();
      const overflows = await page.evaluate(() =>
        Array.from(document.querySelectorAll("html, .pane, nav .choice, nav label, .page"))
          .filter((box) => box.scrollWidth > box.clientWidth + 1)
          .map(({ outerHTML }) => outerHTML.slice(0, 60)),
      );
      expect(overflows).toEqual([]);
    }
  }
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

test("Firefox runs the playground and the templates at a phone's size, from a host that answers 404", async () => {
  expect((await fetch(`${addressOf()}playground/missing`)).status).toBe(404);
  cpSync(fixture("undriven"), site, { recursive: true });
  for (const app of ["draw-digit", "stream-text", "train-live"]) await publish(app);
  await inFirefox(addressOf(), async (visit: (app: string) => Promise<unknown>) => {
    expect(await visit("playground")).toEqual({
      name: "monte-carlo.mlir",
      kernel: expect.any(String),
      output: expect.stringMatching(/^3\.1/),
    });
    expect(await visit("draw-digit")).toBe("1");
    expect(await visit("stream-text")).toMatch(/^Once a sleepy owl/);
    expect(await visit("train-live")).toBeLessThan(0.69);
  });
}, 600_000);
