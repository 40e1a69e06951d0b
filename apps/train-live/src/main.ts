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

function setPaused(value: boolean): void {
  paused = value;
  pause.textContent = paused ? "Resume" : "Pause";
  showStatus(paused ? "Paused." : `Training from seed ${latestSeed}…`);
}

async function run(fit: Trainer): Promise<void> {
  const seed = ++latestSeed;
  const data = DATASETS[dataset.value];
  const history: { step: number; loss: number }[] = [];
  setPaused(false);
  pause.disabled = false;
  for await (const { step, loss, accuracy, map } of fit(data, seed, () => Number(rate.value))) {
    do await new Promise(requestAnimationFrame);
    while (paused && seed === latestSeed);
    if (seed !== latestSeed) return;

    history.push({ step, loss });
    drawMap(map, data);
    drawCurve(history, LAST_STEP);
    element("step", HTMLElement).textContent = String(step);
    element("loss", HTMLElement).textContent = loss.toFixed(4);
    element("accuracy", HTMLElement).textContent = `${(100 * accuracy).toFixed(1)}%`;
    if (step >= LAST_STEP) break;
  }
  pause.disabled = true;
  showStatus(`Finished ${LAST_STEP} steps from seed ${seed}.`);
}

dataset.append(...Object.keys(DATASETS).map((name) => new Option(name)));
pause.addEventListener("click", () => setPaused(!paused));

loadTrainer().then((fit) => {
  const start = () => run(fit).catch(showError);
  restart.disabled = false;
  restart.addEventListener("click", start);
  dataset.addEventListener("change", start);
  return start();
}, showError);
