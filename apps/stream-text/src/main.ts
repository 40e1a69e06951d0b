import { contextOf, type Decoder, loadDecoder, write } from "./model.js";
import { element, showError, showProgress, showStatus } from "./page.js";
import { readPrompt } from "./prompt.js";

const prompt = element("prompt", HTMLInputElement);
const temperature = element("temperature", HTMLInputElement);
const seed = element("seed", HTMLInputElement);
const writeButton = element("write", HTMLButtonElement);
const stopButton = element("stop", HTMLButtonElement);
const refusal = element("refusal", HTMLElement);
const form = element("form", HTMLFormElement);
const written = element("written", HTMLElement);

let stopped = false;

function setWriting(value: boolean): void {
  writeButton.disabled = value;
  stopButton.disabled = !value;
  element("story", HTMLElement).ariaBusy = String(value);
}

async function tell(decoder: Decoder, given: string): Promise<void> {
  const request = {
    prompt: given,
    temperature: temperature.valueAsNumber,
    seed: seed.value ? seed.valueAsNumber : Math.floor(Math.random() * 1e6),
  };
  element("given", HTMLElement).textContent = given;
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
    const count = written.textContent.length;
    const isFull = given.length + count === contextOf(decoder);
    const ending = isFull ? " The model has no room for more." : stopped ? " Stopped." : "";
    showStatus(`Wrote ${count} characters with seed ${request.seed}.${ending}`);
  } catch (error) {
    showError(error);
  }
  setWriting(false);
}

/** A prompt that is refused leaves the last text as it is. */
function begin(decoder: Decoder): void {
  try {
    void tell(decoder, readPrompt(prompt.value, contextOf(decoder)));
    refusal.textContent = "";
  } catch (error) {
    refusal.textContent = (error as Error).message;
  }
}

function showTemperature(): void {
  element("temperature-value", HTMLElement).textContent = temperature.valueAsNumber.toFixed(1);
}

temperature.addEventListener("input", showTemperature);
// After Back, a browser puts the slider where it was, and sends no input event.
addEventListener("pageshow", showTemperature);
stopButton.addEventListener("click", () => {
  stopped = true;
});

loadDecoder(showProgress).then((decoder) => {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    begin(decoder);
  });
  showStatus("Ready.");
  setWriting(false);
  begin(decoder);
}, showError);
