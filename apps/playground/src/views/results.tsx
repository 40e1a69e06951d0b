import type { EditorView } from "@codemirror/view";
import type { ComponentChildren, RefObject } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Exploration, Target } from "../engine/explorer.js";
import type { Job } from "../engine/job.js";
import { Choice } from "../parts/controls.js";
import type { useSelection } from "../selection.js";
import { BuffersView } from "./buffers.js";
import { Find } from "./find.js";
import { FusionsView } from "./fusions.js";
import { GraphView } from "./graph.js";
import { KernelsView } from "./kernels.js";
import { type PassChoice, PassesView } from "./passes.js";
import { ProfileView, useProfiling } from "./profile.js";
import { RunView } from "./run.js";
import { StoryView } from "./story.js";

const TABS = {
  graph: "Graph",
  passes: "Passes",
  fusions: "Fusions",
  buffers: "Buffers",
  kernels: "Kernels",
  run: "Run",
  profile: "Profile",
};
type Tab = keyof typeof TABS;

interface Props {
  readonly job: Job;
  readonly target: Target;
  readonly exploration?: Exploration;
  readonly isBusy: boolean;
  /** Changes with the program, so that what was chosen in one is not applied to the next. */
  readonly programKey: number;
  readonly selection: ReturnType<typeof useSelection>;
  readonly editor: RefObject<EditorView | null>;
}

/** Stays mounted, and so keeps its state, but gets new content only while `isLive`: a hidden view asks the engine nothing. */
function Kept({ isLive, children }: { isLive: boolean; children: ComponentChildren }) {
  const last = useRef(isLive && children);
  if (isLive) last.current = children;
  return <>{last.current}</>;
}

export function ResultsView({ job, target, exploration, isBusy, programKey, selection, editor }: Props) {
  const [tab, setTab] = useState<Tab>("graph");
  const [pass, setPass] = useState<PassChoice>({ showsChanges: false });
  const profiling = useProfiling(job, target);
  const tabs = useRef<HTMLElement>(null);
  // The button that was pressed may be hidden with its view, so the focus goes to the tab.
  const show = (next: Tab) => {
    setTab(next);
    tabs.current?.querySelectorAll("input")[Object.keys(TABS).indexOf(next)].focus({ preventScroll: true });
  };
  const { stages = [], compiled, ports } = exploration ?? {};
  const views: Partial<Record<Tab, ComponentChildren>> = {
    graph: stages.length > 0 && <GraphView stages={stages} selection={selection} />,
    passes: stages.length > 0 && <PassesView stages={stages} selection={selection} choice={pass} choose={setPass} />,
    fusions: compiled && <FusionsView compiled={compiled} selection={selection} showKernel={() => show("kernels")} />,
    buffers: compiled && <BuffersView compiled={compiled} selection={selection} />,
    kernels: compiled && <KernelsView compiled={compiled} selection={selection} />,
  };
  const { story, select, isSettled } = selection;
  const isAboutInstructions = tab !== "run" && stages.length > 0;
  return (
    <section class="pane results" aria-label="Results">
      <nav ref={tabs}>
        <Choice label="View" options={TABS} value={tab} onChange={setTab} />
      </nav>
      {Object.entries(views).map(([name, view]) => (
        <div class="view" key={`${programKey} ${name}`} hidden={name !== tab || !view} inert={isBusy}>
          <Kept isLive={name === tab && !!view && isSettled}>{view}</Kept>
        </div>
      ))}
      {tab in views && !views[tab] && (
        <p class="empty">{isBusy ? "Compiling…" : "Nothing to show until the program compiles."}</p>
      )}
      <div class="view" hidden={tab !== "run"}>
        <RunView job={job} ports={isBusy ? undefined : ports} isShown={tab === "run"} />
      </div>
      <div class="view" hidden={tab !== "profile"}>
        <ProfileView
          profiling={profiling}
          target={target}
          compiled={compiled}
          selection={selection}
          isShown={tab === "profile"}
        />
      </div>
      <div class="selection" key={programKey} hidden={!isAboutInstructions} inert={isBusy}>
        <Kept isLive={isSettled}>
          {story && (
            <StoryView
              story={story}
              stages={stages}
              compiled={compiled}
              profile={profiling.profile}
              editor={editor}
              show={show}
              showPass={({ key }) => {
                setPass({ key, showsChanges: true });
                show("passes");
              }}
            />
          )}
        </Kept>
        <Find stages={stages} selected={story?.name} select={select} />
      </div>
    </section>
  );
}
