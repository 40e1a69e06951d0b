import {
  DEVICES,
  formatEntry,
  formatNumber,
  type Heat,
  importRivals,
  type Read,
  type Results,
  race,
  readCases,
  summarize,
} from "./race.js";

/** A bar grows with the logarithm of its ratio, and is full at this one. */
const LARGEST_RATIO = 8;

const byId = <E extends HTMLElement>(id: string): E => document.getElementById(id) as E;
const [start, stop, save] = ["start", "stop", "save"].map(byId<HTMLButtonElement>);
const [form, table, status] = [byId<HTMLFormElement>("choices"), byId<HTMLTableElement>("heats"), byId("status")];

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, textContent: string, className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

const read: Read = async (path) => {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be fetched (${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
};

function addRow({ workload, device, entries, ratio }: Heat): void {
  if (table.rows.length === 0) {
    const titles = [
      "Workload",
      "On",
      ...entries.map(({ contender }) => contender),
      "Ratio",
      "hloom is slower | faster",
    ];
    table
      .createTHead()
      .insertRow()
      .append(...titles.map((title) => element("th", title)));
    table.createTBody();
  }
  const scale = element("td", "", "scale");
  if (ratio) {
    const bar = scale.appendChild(element("span", "", ratio < 1 ? "bar slower" : "bar"));
    bar.style.width = `${50 * Math.min(1, Math.abs(Math.log(ratio)) / Math.log(LARGEST_RATIO))}%`;
  }
  const cells = [workload, device, ...entries.map(formatEntry), ratio ? `${formatNumber(ratio)}×` : ""];
  table.tBodies[0].insertRow().append(...cells.map((text) => element("td", text)), scale);
}

function show(results: Results): void {
  byId("summary").replaceChildren(...summarize(results).map((line) => element("li", line)));
  save.disabled = results.heats.length === 0;
  save.onclick = () => {
    const href = URL.createObjectURL(new Blob([JSON.stringify(results, undefined, 2)], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "hloom-race.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href));
  };
}

function report(error: Error): void {
  status.textContent = `The race could not be run. ${error.message}`;
}

async function main(): Promise<void> {
  const cases = await readCases(read);
  form.querySelector("select")?.append(...cases.map(({ name }) => new Option(name)));

  const run = async (signal: AbortSignal): Promise<void> => {
    const chosen = new FormData(form);
    const devices = DEVICES.filter((device) => chosen.getAll("device").includes(device));
    if (devices.length === 0) throw new Error("Choose WebGPU, Wasm or both.");
    table.replaceChildren();
    status.textContent = "Loading the rivals…";
    const results = await race({
      cases: cases.filter(({ name }) => name === (chosen.get("workload") || name)),
      devices,
      read,
      signal,
      rivals: await importRivals(new URL("rivals/index.js", document.baseURI)),
      platform: navigator.userAgent,
      threads: crossOriginIsolated ? navigator.hardwareConcurrency : 1,
      tune: chosen.has("tune"),
      onStart(workload, device) {
        status.textContent = `Running ${workload} on ${device}…`;
      },
      onHeat(sofar, heat) {
        addRow(heat);
        show(sofar);
      },
    });
    show(results);
    status.textContent = signal.aborted ? "Stopped." : "Finished.";
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const controller = new AbortController();
    stop.onclick = () => {
      controller.abort();
      status.textContent = "Stopping after this workload…";
    };
    [start.disabled, stop.disabled] = [true, false];
    await run(controller.signal).catch(report);
    [start.disabled, stop.disabled] = [false, true];
  };
  start.disabled = false;
  status.textContent = "Ready.";
}

main().catch(report);
