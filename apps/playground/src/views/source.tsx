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

/** What the program leaves to the user: the ends of a GraphDef, the signature of a SavedModel, and open dimensions. */
function Settings({ job, exploration, change }: Props) {
  const { inputs = [], failure } = exploration ?? {};
  const isGraphDef = job.feeds || job.fetches || /\b(feeds|fetches)\b/.test(failure?.message ?? "");
  const open = [...inputs.entries()].filter(([, { shape }]) => shape.includes(null) && !job.arrays);
  return (
    <div class="bar settings">
      {job.source instanceof Map && (
        <Field label="Signature" hint="serving_default" set={(text) => change({ signature: text || undefined })} />
      )}
      {isGraphDef && (
        <>
          <Field label="Feeds" hint="x:0, y:0" set={(text) => change({ feeds: text ? listOf(text) : undefined })} />
          <Field label="Fetches" hint="out:0" set={(text) => change({ fetches: listOf(text) })} />
        </>
      )}
      {open.slice(0, MAX_SHAPE_FIELDS).map(([i, { name, fixed }]) => (
        <Field
          key={i}
          label={`Shape of ${name}`}
          value={fixed.join(", ")}
          set={(text) => change({ shapes: { ...job.shapes, [i]: listOf(text).map(Number) } })}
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
        <span class="note">A binary program, shown as HLO.</span>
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
