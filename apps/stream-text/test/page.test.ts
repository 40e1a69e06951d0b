import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAboveTheFold, gate, open } from "./browser.js";
import samples from "./expected.json";

const [greedy, sampled] = samples;
const story = (page: Page) => page.locator("#story[aria-busy=false]").textContent();

/** Stops the fable that the page begins by itself, and asks for another. */
async function ask(page: Page, { prompt, temperature, seed }: Omit<typeof greedy, "text">): Promise<void> {
  await page.dispatchEvent("#stop", "click");
  await page.fill("#prompt", prompt);
  await page.fill("#temperature", String(temperature));
  await page.fill("#seed", String(seed));
  await page.click("#write");
}

test("the greedy text is JAX's, and comes a character at a time", async () => {
  const page = await open();
  const shown = await page.locator("#written").evaluateHandle((written) => {
    const texts: string[] = [];
    new MutationObserver(() => texts.push(written.textContent ?? "")).observe(written, { childList: true });
    return texts;
  });
  await ask(page, greedy);
  expect(await story(page)).toBe(greedy.text);
  const rest = greedy.text.slice(greedy.prompt.length);
  expect((await shown.jsonValue()).slice(-rest.length)).toEqual(Array.from(rest, (_, i) => rest.slice(0, i + 1)));
});

test("a seed samples the text that it does in JAX, and a prompt that is refused leaves that text", async () => {
  const page = await open({ isolated: true });
  await ask(page, sampled);
  expect(await story(page)).toBe(sampled.text);
  await ask(page, { ...sampled, prompt: "Once a 🦊" });
  expect(await page.textContent("#refusal")).toBe('The model knows only ASCII, and the prompt has "🦊".');
  await ask(page, { ...sampled, prompt: "a".repeat(300) });
  expect(await page.textContent("#refusal")).toMatch(/has 300 characters.*room for 208/);
  expect(await story(page)).toBe(sampled.text);
});

test("on a phone, loading and the text are in sight, curly quotes are taken, and a text that is cut says so", async () => {
  const [slowUntil, release] = gate();
  const page = await open({ phone: true, slowUntil });
  await expectAboveTheFold(page, "#status", "#progress");
  release();
  await page.locator("#stop:enabled").waitFor();
  const padding = " and the owl".repeat(15);
  await ask(page, { ...greedy, prompt: `“A café’s fox…”${padding}` });
  expect(await story(page)).toHaveLength(208);
  expect(await page.textContent("#given")).toBe(`"A cafe's fox..."${padding}`);
  expect(await page.textContent("#status")).toContain("no room for more");
  await expectAboveTheFold(page, "#status", "#story");
});

test("the slider has a name, and after Back its label says where it stands", async () => {
  const page = await open();
  const slider = page.getByRole("slider", { name: "Temperature", exact: true });
  await slider.fill("1.5");
  await page.goto("about:blank");
  await page.goBack();
  await expect.poll(() => page.textContent("#temperature-value")).toBe("1.5");
  expect(await slider.inputValue()).toBe("1.5");
});

test("missing weights are reported in sight, with a way to try again", async () => {
  const page = await open({ phone: true, missing: /\.safetensors$/ });
  expect(await page.textContent("#error")).toMatch(/safetensors.*404/);
  await expectAboveTheFold(page, "#failure");
  await page.tap("#retry");
  await page.locator("#written", { hasText: /\w/ }).waitFor();
});
