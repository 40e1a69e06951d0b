import type { WorkerFunction } from "hloom/worker";
import { loadDecoder, write } from "./model.js";
import { element, showError, showStatus } from "./page.js";

const prompt = element("prompt", HTMLInputElement);
const temperature = element("temperature", HTMLInputElement);
const seed = element("seed", HTMLInputElement);
const writeButton = element("write", HTMLButtonElement);
const stopButton = element("stop", HTMLButtonElement);
const written = element("written", HTMLElement);

let stopped = false;

function setWriting(value: boolean): void {
  writeButton.disabled = value;
  stopButton.disabled = !value;
  element("story", HTMLElement).ariaBusy = String(value);
}

async function tell(decoder: WorkerFunction): Promise<void> {
  const request = {
    prompt: prompt.value,
    temperature: temperature.valueAsNumber,
    seed: seed.value ? seed.valueAsNumber : Math.floor(Math.random() * 1e6),
  };
  element("error", HTMLElement).hidden = true;
  element("given", HTMLElement).textContent = request.prompt;
  written.textContent = "";
  showStatus("Writing…");
  stopped = false;
  setWriting(true);
  try {
    for await (const character of write(decoder, request)) {
      if (stopped) break;
      written.textContent += character;
      // The model is far faster than a reader, so the page takes one character for each frame.
      await new Promise(requestAnimationFrame);
    }
    showStatus(`Wrote ${written.textContent.length} characters with seed ${request.seed}.`);
  } catch (error) {
    showError(error);
  }
  setWriting(false);
}

temperature.addEventListener("input", () => {
  element("temperature-value", HTMLOutputElement).value = temperature.valueAsNumber.toFixed(1);
});
stopButton.addEventListener("click", () => {
  stopped = true;
});

loadDecoder((loaded) => showStatus(`Loading the weights: ${Math.round(loaded / 1000)} KB`)).then((decoder) => {
  element("form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    void tell(decoder);
  });
  return tell(decoder);
}, showError);
