const PEN_WIDTH = 20;
/** Shows on a light and on a dark page. The model reads only the opacity. */
export const INK = "#4f78ec";

/** Lets a mouse, a pen or a finger draw on a canvas. */
export function enableDrawing(context: CanvasRenderingContext2D, onChange: () => void): void {
  const { canvas } = context;
  Object.assign(context, { lineWidth: PEN_WIDTH, lineCap: "round", strokeStyle: INK, fillStyle: INK });
  const pointOf = ({ offsetX, offsetY }: PointerEvent): [number, number] => [
    (offsetX * canvas.width) / canvas.clientWidth,
    (offsetY * canvas.height) / canvas.clientHeight,
  ];
  let last: [number, number] = [0, 0];

  function lineTo(event: PointerEvent): void {
    context.beginPath();
    context.moveTo(...last);
    last = pointOf(event);
    context.lineTo(...last);
    context.stroke();
    onChange();
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    last = pointOf(event);
    // A line of no length leaves no ink.
    context.beginPath();
    context.arc(...last, PEN_WIDTH / 2, 0, 2 * Math.PI);
    context.fill();
    onChange();
  });
  // Or a quick stroke counts as a fling, even with `touch-action: none`, and the next tap only stops that.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("pointermove", (event) => {
    if (event.isPrimary && canvas.hasPointerCapture(event.pointerId)) lineTo(event);
  });
}
