import { EditorView } from "@codemirror/view";
import { useRef } from "preact/hooks";
import type { Exploration } from "../engine/explorer.js";
import type { Job } from "../engine/job.js";
import { compiling, useAnswer } from "../engine-client.js";
import type { ProgramFile } from "../files.js";
import { Code, Editor } from "../parts/code.js";
import { FailureMessage } from "../parts/controls.js";
import { locate } from "../parts/locate.js";

interface Props {
  readonly file: ProgramFile;
  readonly job: Job;
  readonly exploration?: Exploration;
  open(file: ProgramFile): void;
  change(part: Partial<Job>): void;
}

const MAX_SHAPE_FIELDS = 20;

const listOf = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

/** It starts with `value`, and tells of a new one on Enter or when it is left. */
function Field({ label, hint, value, set }: { label: string; hint?: string; value?: string; set(text: string): void }) {
  return (
    <label class="field">
      {label}
      <input
        placeholder={hint}
        spellcheck={false}
        defaultValue={value}
        onChange={(event) => set(event.currentTarget.value.trim())}
      />
    </label>
  );
}

function isGraphDef({ source }: Job, ports: Exploration["ports"]): boolean {
  if (typeof source === "string") return /^node\s*[:{]/m.test(source);
  // An HLO proto starts with the same byte, but names no outputs.
  return source instanceof Uint8Array && source[0] === 0x0a && ports?.outputNames.length !== 0;
}

/** What the program leaves to the user: the ends of a GraphDef, the signature of a SavedModel, and open dimensions. */
function Settings({ job, exploration, change }: Props) {
  const { inputs = [], outputNames = [] } = exploration?.ports ?? {};
  const open = [...inputs.entries()].filter(([, { isOpen }]) => isOpen && !job.arrays);
  const setEnds = (option: "feeds" | "fetches") => (text: string) =>
    change({ [option]: text ? listOf(text) : undefined });
  return (
    <div class="bar settings">
      {job.source instanceof Map && (
        <Field label="Signature" hint="serving_default" set={(text) => change({ signature: text || undefined })} />
      )}
      {exploration && isGraphDef(job, exploration.ports) && (
        <>
          <Field
            label="Feeds"
            hint={inputs.map(({ name }) => name).join(", ")}
            value={job.feeds?.join(", ")}
            set={setEnds("feeds")}
          />
          <Field
            label="Fetches"
            hint={outputNames.join(", ")}
            value={job.fetches?.join(", ")}
            set={setEnds("fetches")}
          />
        </>
      )}
      {open.slice(0, MAX_SHAPE_FIELDS).map(([i, { name, fixed }]) => (
        <Field
          key={`${i} ${name}`}
          label={`Shape of ${name}`}
          hint="a scalar, unless you give sizes"
          value={fixed.join(", ")}
          set={(text) => change({ shapes: new Map(job.shapes).set(name, listOf(text).map(Number)) })}
        />
      ))}
    </div>
  );
}

function BinarySource({ file, exploration, open }: Props) {
  const { answer = "" } = useAnswer((explorer) => explorer.stageText(0), [exploration]);
  const text = exploration?.stages.length ? answer : "";
  const edit = async () =>
    open({ name: `${file.name} as HLO`, source: await compiling.call(({ explorer }) => explorer.editableText()) });
  return (
    <>
      <div class="bar">
        <span class="note">This program is shown as HLO.</span>
        <button type="button" disabled={!text} onClick={edit}>
          Edit as text
        </button>
      </div>
      <Code label="Program" text={text} />
    </>
  );
}

export function SourceView(props: Props) {
  const { file, exploration, change } = props;
  const failure = exploration?.failure;
  const editor = useRef<EditorView>(null);
  const doc = editor.current?.state.doc;
  const range = failure && doc && locate(failure.message, doc);
  const goTo = (anchor: number) => {
    editor.current?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    editor.current?.focus();
  };
  return (
    <>
      <Settings {...props} />
      {typeof file.source === "string" ? (
        <Editor text={file.source} failure={failure} view={editor} onChange={(source) => change({ source })} />
      ) : (
        <BinarySource {...props} />
      )}
      {failure && (
        <FailureMessage failure={failure}>
          {range && (
            <button type="button" onClick={() => goTo(range.from)}>
              Go to line {doc.lineAt(range.from).number}
            </button>
          )}
        </FailureMessage>
      )}
    </>
  );
}
