import { DATASETS } from "./data.js";
import { drawCurve, drawMap } from "./draw.js";
import { loadTrainer, type Trainer } from "./model.js";
import { element, showError, showStatus } from "./page.js";

const LAST_STEP = 1500;

const dataset = element("dataset", HTMLSelectElement);
const rate = element("rate", HTMLSelectElement);
const pause = element("pause", HTMLButtonElement);
const restart = element("restart", HTMLButtonElement);

/** Each run has the next seed, and ends when a later one begins. */
let latestSeed = -1;
let paused = false;
let finished = false;

function setPaused(value: boolean): void {
  paused = value;
  pause.textContent = paused ? "Resume" : "Pause";
  showStatus(paused ? "Paused." : `Training from seed ${latestSeed}…`);
}

async function run(fit: Trainer, startsPaused: boolean): Promise<void> {
  const seed = ++latestSeed;
  const data = DATASETS[dataset.value];
  const history: { step: number; loss: number }[] = [];
  finished = false;
  setPaused(startsPaused);
  pause.disabled = false;
  for await (const { step, loss, accuracy, map } of fit(data, seed, () => Number(rate.value))) {
    // The first snapshot is drawn even when paused, so that the page shows the data that was chosen.
    do await new Promise(requestAnimationFrame);
    while (paused && history.length > 0 && seed === latestSeed);
    if (seed !== latestSeed) return;

    history.push({ step, loss });
    drawMap(map, data);
    drawCurve(history, LAST_STEP);
    element("step", HTMLElement).textContent = String(step);
    element("loss", HTMLElement).textContent = loss.toFixed(4);
    element("accuracy", HTMLElement).textContent = `${(100 * accuracy).toFixed(1)}%`;
    if (step >= LAST_STEP) break;
  }
  finished = true;
  pause.disabled = true;
  showStatus(`Finished ${LAST_STEP} steps from seed ${seed}.`);
}

dataset.append(...Object.keys(DATASETS).map((name) => new Option(name)));
pause.addEventListener("click", () => setPaused(!paused));

loadTrainer().then((fit) => {
  const start = (startsPaused = false) => run(fit, startsPaused).catch(showError);
  restart.disabled = false;
  restart.addEventListener("click", () => start());
  dataset.addEventListener("change", () => start(paused));
  // A run that is under way takes the new rate at its next step.
  rate.addEventListener("change", () => finished && start());
  return start();
}, showError);
