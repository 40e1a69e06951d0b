import type { HostArray } from "@hloom/shape";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Cut, firstCut, formatElement, numberAt, windowOf } from "../arrays.js";
import { Choice } from "../parts/controls.js";

/** How much of an array is in view at once. */
const WINDOWS = { table: { rows: 50, columns: 16 }, picture: { rows: 1024, columns: 1024 } };
const AXES = ["rows", "columns"] as const;
const NOT_FINITE = [230, 30, 50, 255];

interface Props {
  readonly array: HostArray;
  readonly cut: Cut;
}

const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

function Table({ array, cut }: Props) {
  const { down, across, indexAt } = windowOf(array, cut, WINDOWS.table);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to do that
    <div class="values" tabIndex={0}>
      <table>
        {cut.columns !== undefined && (
          <thead>
            <tr>
              <td />
              {range(across.count).map((column) => (
                <th key={column}>{across.first + column}</th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {range(down.count).map((row) => (
            <tr key={row}>
              <th scope="row">{cut.rows !== undefined && down.first + row}</th>
              {range(across.count).map((column) => (
                <td key={column}>{formatElement(array, indexAt(row, column))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Picture({ array, cut }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [legend, setLegend] = useState("");
  // A vector lies along the page.
  const plane = cut.columns === undefined ? { corner: cut.corner, columns: cut.rows } : cut;
  const { down, across, indexAt } = windowOf(array, plane, WINDOWS.picture);
  const [width, height] = [across.count, down.count];
  useLayoutEffect(() => {
    const values = Float64Array.from({ length: width * height }, (_, i) =>
      numberAt(array, indexAt(Math.floor(i / width), i % width)),
    );
    const finite = values.filter(Number.isFinite);
    const least = finite.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
    const greatest = finite.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
    const image = new ImageData(width, height);
    for (const [i, value] of values.entries()) {
      const level = (255 * (value - least)) / (greatest - least || 1);
      image.data.set(Number.isFinite(value) ? [30 + level, 25 + 0.8 * level, 110, 255] : NOT_FINITE, 4 * i);
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
    const [from, to] = [least, greatest].map((value) => Number(value.toPrecision(4)));
    const scale = finite.length > 0 ? `From ${from}, dark, to ${to}, light.` : "";
    setLegend(finite.length < values.length ? `${scale} Red is NaN or infinite.` : scale);
  }, [array, JSON.stringify(cut)]);
  return (
    <figure class={height === 1 ? "strip" : ""}>
      <canvas ref={canvas} width={width} height={height} role="img" aria-label="The values as a heat map" />
      <figcaption class="note">{legend}</figcaption>
    </figure>
  );
}

/** Any plane of an array, a window at a time. */
export function ArrayView({ array }: { array: HostArray }) {
  const [form, setForm] = useState<keyof typeof WINDOWS>("table");
  const [cut, setCut] = useState(firstCut(array));
  const moveTo = (dimension: number, index: number) => {
    const within = Math.max(0, Math.min(Math.floor(index) || 0, array.shape[dimension] - 1));
    setCut({ ...cut, corner: cut.corner.with(dimension, within) });
  };
  /** The dimension that had the role takes the one that this had. */
  const giveRole = (dimension: number, axis: (typeof AXES)[number]) => {
    const other = axis === "rows" ? "columns" : "rows";
    const swapped = cut[other] === dimension ? cut[axis] : cut[other];
    setCut({ corner: cut.corner.with(dimension, 0), [axis]: dimension, [other]: swapped });
  };
  return (
    <div class="array">
      <div class="bar flush">
        <Choice label="As a" options={{ table: "Table", picture: "Picture" }} value={form} onChange={setForm} />
        {array.shape.map((size, dimension) => {
          const axis = AXES.find((one) => cut[one] === dimension);
          const [at, page] = [cut.corner[dimension], axis ? WINDOWS[form][axis] : 1];
          return (
            <fieldset key={dimension} aria-label={`Dimension ${dimension}`}>
              <select
                aria-label="Role"
                value={axis ?? ""}
                disabled={array.shape.length === 1}
                onChange={(event) => giveRole(dimension, event.currentTarget.value as (typeof AXES)[number])}
              >
                <option value="" disabled>
                  {dimension}: at
                </option>
                {AXES.map((one) => (
                  <option key={one} value={one}>
                    {dimension}: {one} from
                  </option>
                ))}
              </select>
              <input
                type="number"
                aria-label="Index"
                min={0}
                max={size - 1}
                value={at}
                onChange={(event) => moveTo(dimension, event.currentTarget.valueAsNumber)}
              />
              <small>of {size}</small>
              <button
                type="button"
                aria-label="Back"
                aria-disabled={at === 0}
                onClick={() => moveTo(dimension, at - page)}
              >
                ‹
              </button>
              <button
                type="button"
                aria-label="Forward"
                aria-disabled={at + page >= size}
                onClick={() => at + page < size && moveTo(dimension, at + page)}
              >
                ›
              </button>
            </fieldset>
          );
        })}
      </div>
      {form === "table" ? <Table array={array} cut={cut} /> : <Picture array={array} cut={cut} />}
    </div>
  );
}
