export function element<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`index.html has no ${type.name} with the id "${id}".`);
}

export function showStatus(text: string): void {
  element("status", HTMLElement).textContent = text;
}

export function showError(error: unknown): void {
  const alert = element("error", HTMLElement);
  alert.textContent = error instanceof Error ? error.message : String(error);
  alert.hidden = false;
  showStatus("");
}

export function contextOf(id: string, settings?: CanvasRenderingContext2DSettings): CanvasRenderingContext2D {
  const context = element(id, HTMLCanvasElement).getContext("2d", settings);
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}
