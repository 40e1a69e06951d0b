import type { EditorView } from "@codemirror/view";
import type { RefObject } from "preact";
import type { Exploration } from "../engine/explorer.js";
import type { Job, Program } from "../engine/job.js";
import { useAnswer } from "../engine-client.js";
import { asText } from "../files.js";
import { Code, Editor, goTo } from "../parts/code.js";
import { FailureMessage } from "../parts/controls.js";
import { locate } from "../parts/locate.js";
import type { Selection } from "../selection.js";
import { Settings } from "./settings.js";

interface Props {
  readonly job: Job;
  readonly exploration?: Exploration;
  readonly selection: Selection;
  readonly editor: RefObject<EditorView | null>;
  open(program: Program): void;
  change(part: Partial<Job>): void;
}

function BinarySource({ job, exploration, selection: { story, select }, open }: Props) {
  const { answer = "" } = useAnswer((explorer) => explorer.stageText(0), [exploration]);
  const text = exploration?.stages.length ? answer : "";
  return (
    <>
      <div class="bar">
        <span class="note">This program is shown as HLO.</span>
        <button type="button" disabled={!text} onClick={async () => open(await asText(job))}>
          Edit as text
        </button>
      </div>
      <Code label="Program" text={text} marked={story?.origin?.name} onPick={select} />
    </>
  );
}

export function SourceView(props: Props) {
  const { job, exploration, editor, change } = props;
  const failure = exploration?.failure;
  const doc = editor.current?.state.doc;
  const range = failure && doc && locate(failure.message, doc);
  return (
    <>
      <Settings {...props} />
      {typeof job.source === "string" ? (
        <Editor text={job.source} failure={failure} view={editor} onChange={(source) => change({ source })} />
      ) : (
        <BinarySource {...props} />
      )}
      {failure && (
        <FailureMessage failure={failure}>
          {range && (
            <button type="button" onClick={() => goTo(editor.current, range.from)}>
              Go to line {doc.lineAt(range.from).number}
            </button>
          )}
        </FailureMessage>
      )}
    </>
  );
}
