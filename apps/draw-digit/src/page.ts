import type { Progress } from "hloom/worker";

export function element<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`index.html has no ${type.name} with the id "${id}".`);
}

export function showProgress({ loaded, total }: Progress): void {
  element("status", HTMLElement).textContent = `Loading the weights: ${Math.round(loaded / 1000)} KB`;
  const bar = element("progress", HTMLProgressElement);
  // With no value, the bar only says that work goes on: the size is unknown, or what is left is compiling.
  if (total && loaded < total) bar.value = loaded / total;
  else bar.removeAttribute("value");
}

export function showStatus(text: string): void {
  element("status", HTMLElement).textContent = text;
  element("progress", HTMLElement).hidden = true;
}

export function showError(error: unknown): void {
  element("error", HTMLElement).textContent = error instanceof Error ? error.message : String(error);
  element("failure", HTMLElement).hidden = false;
  // A browser remembers a script that it could not load, until the page is loaded again.
  element("retry", HTMLElement).onclick = () => location.reload();
  showStatus("");
}

export function contextOf(id: string, settings?: CanvasRenderingContext2DSettings): CanvasRenderingContext2D {
  const context = element(id, HTMLCanvasElement).getContext("2d", settings);
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}
