import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Exploration, Target } from "../engine/explorer.js";
import type { Job } from "../engine/job.js";
import { Choice } from "../parts/controls.js";
import { BuffersView } from "./buffers.js";
import { FusionsView } from "./fusions.js";
import { GraphView } from "./graph.js";
import { KernelsView } from "./kernels.js";
import { PassesView } from "./passes.js";
import { ProfileView } from "./profile.js";
import { RunView } from "./run.js";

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
  /** Changes with the file, so that what was chosen in one program is not applied to the next. */
  readonly fileKey: number;
}

export function ResultsView({ job, target, exploration, isBusy, fileKey }: Props) {
  const [tab, setTab] = useState<Tab>("graph");
  const [kernel, setKernel] = useState(0);
  const showKernel = (index: number) => {
    setKernel(index);
    setTab("kernels");
  };
  const { stages = [], compiled } = exploration ?? {};
  const views: Partial<Record<Tab, ComponentChildren>> = {
    graph: stages.length > 0 && <GraphView stages={stages} />,
    passes: stages.length > 0 && <PassesView stages={stages} />,
    fusions: compiled && <FusionsView compiled={compiled} showKernel={showKernel} />,
    buffers: compiled && <BuffersView plan={compiled.buffers} />,
    kernels: compiled && <KernelsView compiled={compiled} kernel={kernel} showKernel={showKernel} />,
  };
  return (
    <section class="pane results" aria-label="Results">
      <nav>
        <Choice label="View" options={TABS} value={tab} onChange={setTab} />
      </nav>
      {tab in views && (
        <div class="view" key={fileKey} inert={isBusy}>
          {views[tab] || <p class="empty">{isBusy ? "Compiling…" : "Nothing to show until the program compiles."}</p>}
        </div>
      )}
      {/* These stay mounted, so that a run goes on and its results last while another view is open. */}
      <div class="view" hidden={tab !== "run"}>
        <RunView job={job} />
      </div>
      <div class="view" hidden={tab !== "profile"}>
        <ProfileView job={job} target={target} />
      </div>
    </section>
  );
}
