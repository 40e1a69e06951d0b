import { writeNpz } from "@hloom/array-io";
import type { HostArray } from "@hloom/shape";
import { useState } from "preact/hooks";
import { countOf, firstCut, firstValues } from "../arrays.js";
import type { Backend, Run } from "../engine/runner.js";
import { saveFile } from "../files.js";
import { BACKENDS, formatType } from "../format.js";
import { Choice, useSome } from "../parts/controls.js";
import { ArrayView, Picture } from "./array.js";

/** A matrix of these sizes is drawn at once. */
const THUMBNAIL_SIDES = { least: 4, most: 256 };

function Output({ name, array }: { name: string; array: HostArray }) {
  const [isOpen, setOpen] = useState(false);
  const { dtype, shape } = array;
  const hasThumbnail =
    shape.length === 2 && shape.every((size) => size >= THUMBNAIL_SIDES.least && size <= THUMBNAIL_SIDES.most);
  return (
    <article class="output">
      <div class="summary">
        <h3>
          {name} <small>{formatType(dtype, shape)}</small>
        </h3>
        <code>{firstValues(array)}</code>
        {countOf(array) > 1 && (
          <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? "Show less" : "Show all"}
          </button>
        )}
      </div>
      {isOpen ? <ArrayView array={array} /> : hasThumbnail && <Picture array={array} cut={firstCut(array)} />}
    </article>
  );
}

export function Outputs({ runs, isGenerated }: { runs: ReadonlyMap<Backend, Run>; isGenerated: boolean }) {
  const [chosen, choose] = useState<Backend>("cpu");
  const [backend, { outputs }] = [...runs].find(([name]) => name === chosen) ?? [...runs][0];
  const options = Object.fromEntries(Array.from(runs.keys(), (name) => [name, BACKENDS[name]]));
  const [shown, more] = useSome([...outputs]);
  return (
    <section>
      <div class="bar flush">
        <h2>Outputs</h2>
        <Choice label="Outputs of" options={options} value={backend} onChange={choose} />
        <button type="button" onClick={() => saveFile("outputs.npz", writeNpz(outputs) as BlobPart)}>
          Save as .npz
        </button>
      </div>
      {isGenerated && shown.some(([, array]) => firstValues(array).includes("NaN")) && (
        <p class="note">A generated input may be out of its range, such as a variance below zero. That gives NaN.</p>
      )}
      {shown.map(([name, array]) => (
        <Output key={name} name={name} array={array} />
      ))}
      {more}
    </section>
  );
}
