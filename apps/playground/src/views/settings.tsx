import { useState } from "preact/hooks";
import type { Exploration } from "../engine/explorer.js";
import type { Job } from "../engine/job.js";
import { counted } from "../format.js";
import { useSome } from "../parts/controls.js";

interface Props {
  readonly job: Job;
  readonly exploration?: Exploration;
  change(part: Partial<Job>): void;
}

const ENDS = { feeds: "Feed", fetches: "Fetch" } as const;

/** Also as Python prints a list. */
const readNames = (text: string): string[] => text.split(/[\s,"'()[\]]+/).filter(Boolean);

/** `2, 16`, `(2, 16)`, `[2,16]`, `2x16` or `f32[2,16]`. */
export function readShape(text: string): number[] | undefined {
  const sizes = readNames(text.replace(/^[a-z]\w*(?=\[)/i, "").replace(/(?<=\d\s*)[x×](?=\s*\d)/g, ","));
  return sizes.every((size) => /^\d+$/.test(size)) ? sizes.map(Number) : undefined;
}

interface FieldProps {
  readonly label: string;
  readonly hint: string;
  readonly value: string;
  /** Hears of a new text on Enter, or when the field is left. It may say what is wrong with that. */
  set(text: string): string | undefined;
}

function Field({ label, hint, value, set }: FieldProps) {
  // What is being typed stays, until `value` changes by other means.
  const [draft, setDraft] = useState<{ over: string; text: string; fault?: string }>();
  const { text = value, fault = undefined } = draft?.over === value ? draft : {};
  return (
    <>
      <label class="field">
        {label}
        <input
          placeholder={hint}
          spellcheck={false}
          aria-invalid={!!fault}
          value={text}
          onInput={({ currentTarget }) => setDraft({ over: value, text: currentTarget.value })}
          onChange={({ currentTarget: { value: typed } }) => {
            const refused = set(typed.trim());
            setDraft(refused ? { over: value, text: typed, fault: refused } : undefined);
          }}
        />
      </label>
      {fault && (
        <small class="fault" role="alert">
          {fault}
        </small>
      )}
    </>
  );
}

function Nodes({ job, exploration, change }: Props) {
  const { nodes = [], ports } = exploration ?? {};
  const [filter, setFilter] = useState("");
  const matching = nodes.filter(({ name, op }) => `${name} ${op}`.toLowerCase().includes(filter.toLowerCase()));
  const [shown, more] = useSome(matching);
  const ends = {
    feeds: job.feeds ?? ports?.inputs.map(({ name }) => name) ?? [],
    fetches: job.fetches ?? ports?.outputNames.flatMap((name) => name ?? []) ?? [],
  };
  const checkbox = (end: keyof typeof ENDS, node: string) => {
    const others = ends[end].filter((tensor) => tensor.replace(/:\d+$/, "") !== node);
    const isOn = others.length < ends[end].length;
    const next = isOn ? others : [...others, node];
    return (
      <label>
        <input
          type="checkbox"
          aria-label={`${ENDS[end]} ${node}`}
          checked={isOn}
          onChange={() => change({ [end]: next.length > 0 ? next : undefined })}
        />
        {ENDS[end]}
      </label>
    );
  };
  return (
    <details class="nodes">
      <summary>{counted(nodes.length, "node")}</summary>
      <input
        type="search"
        aria-label="Filter the nodes"
        placeholder="Filter by name or op"
        onInput={(event) => setFilter(event.currentTarget.value.trim())}
      />
      {shown.map(({ name, op }) => (
        <div key={name}>
          <code>
            {name} <small>{op}</small>
          </code>
          {checkbox("feeds", name)}
          {checkbox("fetches", name)}
        </div>
      ))}
      {more}
    </details>
  );
}

/** What the program leaves to the user: the ends of a GraphDef, the signature of a SavedModel, and open dimensions. */
export function Settings(props: Props) {
  const { job, exploration, change } = props;
  const { nodes, signatures = [], ports } = exploration ?? {};
  const { inputs = [], outputNames = [] } = ports ?? {};
  const [open, more] = useSome(inputs.filter(({ isOpen }) => isOpen));
  const setEnds = (end: keyof typeof ENDS) => (text: string) => {
    const names = readNames(text);
    change({ [end]: names.length > 0 ? names : undefined });
    return undefined;
  };
  const setShape = (name: string) => (text: string) => {
    const sizes = readShape(text);
    if (sizes) change({ shapes: new Map(job.shapes).set(name, sizes) });
    return sizes ? undefined : "Expected whole numbers, such as 2, 16, 16, 3. The last shape still holds.";
  };
  const usual = signatures.length === 1 ? signatures[0] : "serving_default";
  return (
    <div class="bar settings">
      {signatures.length > 0 && (
        <label class="field">
          Signature
          <select value={job.signature ?? usual} onChange={(event) => change({ signature: event.currentTarget.value })}>
            {signatures.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {(nodes || job.feeds || job.fetches) && (
        <>
          <Field
            label="Feeds"
            hint={inputs.map(({ name }) => name).join(", ")}
            value={job.feeds?.join(", ") ?? ""}
            set={setEnds("feeds")}
          />
          <Field
            label="Fetches"
            hint={outputNames.join(", ")}
            value={job.fetches?.join(", ") ?? ""}
            set={setEnds("fetches")}
          />
        </>
      )}
      {open.map(({ name, fixed }, i) => (
        <Field
          key={`${i} ${name}`}
          label={`Shape of ${name}`}
          hint="a scalar, unless you give sizes"
          value={(job.shapes.get(name) ?? fixed).join(", ")}
          set={setShape(name)}
        />
      ))}
      {more}
      {nodes && <Nodes {...props} />}
    </div>
  );
}
