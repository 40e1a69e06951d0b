import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { open } from "./browser.js";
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

test("a seed samples the text that it does in JAX, also after a prompt was refused", async () => {
  const page = await open({ isolated: true });
  await ask(page, { ...sampled, prompt: "Once a 🦊" });
  expect(await page.getByRole("alert").textContent()).toBe('The model knows only ASCII, and the prompt has "🦊".');
  await ask(page, sampled);
  expect(await story(page)).toBe(sampled.text);
  expect(await page.locator("#error").isHidden()).toBe(true);
});

test("missing weights are reported on the page", async () => {
  const page = await open({ missing: /\.safetensors$/ });
  expect(await page.getByRole("alert").textContent()).toMatch(/weights.*404/);
});
