import type { EditorView } from "@codemirror/view";
import type { ComponentChildren, RefObject } from "preact";
import type { Compiled, Stage } from "../engine/explorer.js";
import type { Profile } from "../engine/runner.js";
import type { Origin, Story } from "../engine/story.js";
import { formatBytes, formatTime } from "../format.js";
import { goTo } from "../parts/code.js";
import { locateInstruction, locateLine } from "../parts/locate.js";

interface Props {
  readonly story: Story;
  readonly stages: readonly Stage[];
  readonly compiled?: Compiled;
  readonly profile?: Profile;
  readonly editor: RefObject<EditorView | null>;
  show(view: "fusions" | "kernels" | "buffers" | "profile"): void;
  showPass(stage: Stage): void;
}

const Fact = ({ name, children }: { name: string; children: ComponentChildren }) =>
  children ? (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  ) : null;

const Link = ({ go, children }: { go(): void; children: ComponentChildren }) => (
  <button type="button" class="link" onClick={go}>
    {children}
  </button>
);

function Source({ origin: { written, metadata }, editor }: { origin: Origin; editor: EditorView | null }) {
  const { sourceFile, sourceLine, opName } = metadata;
  const doc = editor?.state.doc;
  const range =
    doc &&
    (locateInstruction(written.name, written.computation, doc) ??
      (sourceFile || !sourceLine ? undefined : locateLine(sourceLine, doc)));
  const place = sourceFile ? `${sourceFile}${sourceLine ? `:${sourceLine}` : ""}` : opName;
  return (
    <Fact name="Source">
      {(range || place) && (
        <>
          {range && <Link go={() => goTo(editor, range.from)}>line {doc.lineAt(range.from).number}</Link>}
          {place && <span title={opName}>{place}</span>}
        </>
      )}
    </Fact>
  );
}

/** A run joins small kernels: those side by side, and those of a loop, under the name of the loop or of its costliest step. */
function timeOf({ rows }: Profile, step: string, loops: readonly string[], whose: string): string | undefined {
  const joined = rows.find(({ name, instructions }) =>
    name.startsWith("sequence.")
      ? [step, ...loops].includes(instructions[0])
      : instructions.length > 1 && instructions.includes(step),
  );
  if (joined) return `${formatTime(joined.ms)}, with the rest of ${joined.name.split(" ")[0]}`;
  const own = rows.filter(({ instructions }) => instructions.includes(step));
  return own.length > 0 ? formatTime(own.reduce((sum, { ms }) => sum + ms, 0)) + whose : undefined;
}

/** All that is known of the selected instruction, with a way to each view that has more. */
export function StoryView({ story, stages, compiled, profile, editor, show, showPass }: Props) {
  const fusion = compiled?.fusions[story.fusion ?? -1];
  const step = fusion?.name ?? story.name;
  const blocks = compiled?.buffers.blocks.filter(({ writers }) => writers.includes(step)) ?? [];
  const bytes = blocks.reduce((sum, { size }) => sum + size, 0);
  const whose = step === story.name ? "" : ", its fusion's";
  const untimed = fusion && (profile ? "not timed by itself" : "not profiled");
  const time = (profile && timeOf(profile, step, fusion?.loops ?? [], whose)) ?? untimed;
  return (
    <section class="story" aria-label="The selected instruction">
      <code>{story.text}</code>
      <dl>
        <Fact name="Passes">
          {story.events.length === 0
            ? "none changed it"
            : story.events.map(({ stage, what }) => (
                <Link key={stage} go={() => showPass(stages[stage])}>
                  {what} by {stages[stage].name}
                </Link>
              ))}
        </Fact>
        <Fact name="Fusion">{fusion && <Link go={() => show("fusions")}>{fusion.name}</Link>}</Fact>
        <Fact name="Kernel">
          {fusion && <Link go={() => show("kernels")}>{compiled?.kernels[fusion.kernel].name}</Link>}
        </Fact>
        <Fact name="Buffer">
          {blocks.length > 0 ? (
            <Link go={() => show("buffers")}>{formatBytes(bytes) + whose}</Link>
          ) : (
            fusion && "no temporary"
          )}
        </Fact>
        <Fact name="Time">{time && <Link go={() => show("profile")}>{time}</Link>}</Fact>
        {story.origin && <Source origin={story.origin} editor={editor.current} />}
      </dl>
    </section>
  );
}
