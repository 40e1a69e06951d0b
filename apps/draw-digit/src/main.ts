import { loadClassifier, type Reading } from "./model.js";
import { enableDrawing, INK } from "./pad.js";
import { contextOf, element, showError, showProgress, showStatus } from "./page.js";

const pad = contextOf("pad", { willReadFrequently: true });
const seen = contextOf("seen");
const answer = element("digit", HTMLOutputElement);
const bars = Array.from({ length: 10 }, (_, digit) => {
  const bar = element("bars", HTMLOListElement).appendChild(document.createElement("li"));
  bar.value = digit;
  bar.append(document.createElement("span"));
  return bar;
});

function show(reading?: Reading): void {
  answer.value = String(reading?.digit ?? "?");
  for (const [digit, bar] of bars.entries()) {
    const percent = `${Math.round(100 * (reading?.probabilities[digit] ?? 0))}%`;
    bar.dataset.percent = percent;
    bar.style.setProperty("--share", percent);
  }
  seen.reset();
  seen.fillStyle = INK;
  for (const [y, row] of (reading?.image ?? []).entries()) {
    for (const [x, ink] of row.entries()) {
      seen.globalAlpha = Math.min(ink, 1);
      seen.fillRect(x, y, 1, 1);
    }
  }
}

let isLoaded = false;
let changed = false;

const classifier = loadClassifier(showProgress);
classifier.then(() => {
  isLoaded = true;
  showStatus("Ready. Draw one digit, from 0 to 9.");
}, showError);

/** One call at a time, always on the newest drawing, so that a fast pen builds up no queue. */
async function update(): Promise<void> {
  changed = true;
  if (answer.ariaBusy === "true") return;
  answer.ariaBusy = "true";
  try {
    if (!isLoaded) answer.value = "…";
    const classify = await classifier;
    while (changed) {
      changed = false;
      const drawing = pad.getImageData(0, 0, pad.canvas.width, pad.canvas.height);
      show(drawing.data.some(Boolean) ? await classify(drawing) : undefined);
    }
  } catch (error) {
    show();
    showError(error);
  }
  answer.ariaBusy = "false";
}

show();
enableDrawing(pad, update);
element("clear", HTMLButtonElement).addEventListener("click", () => {
  pad.clearRect(0, 0, pad.canvas.width, pad.canvas.height);
  void update();
});
