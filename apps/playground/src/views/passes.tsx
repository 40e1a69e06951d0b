import { useState } from "preact/hooks";
import type { Stage } from "../engine/explorer.js";
import { useAnswer } from "../engine-client.js";
import { counted } from "../format.js";
import { Code } from "../parts/code.js";
import { Choice, List } from "../parts/controls.js";

/** Comparing longer texts would hold up the page. */
const MAX_DIFF_LENGTH = 300_000;

export function PassesView({ stages }: { stages: readonly Stage[] }) {
  const [chosen, choose] = useState(0);
  const [mode, setMode] = useState<"text" | "changes">("text");
  const stage = Math.min(chosen, stages.length - 1);
  const { answer } = useAnswer(
    (explorer) => Promise.all([explorer.stageText(stage), explorer.stageText(Math.max(0, stage - 1))]),
    [stages, stage],
  );
  const [text = "", before = ""] = answer ?? [];
  const canDiff = Math.max(text.length, before.length) <= MAX_DIFF_LENGTH;
  const items = stages.map(({ name, changed, instructionCount }) => ({
    title: name,
    detail: changed ? counted(instructionCount, "instruction") : "no change",
    dim: !changed,
  }));
  return (
    <div class="split">
      <List label="Pass" items={items} selected={stage} onSelect={choose} />
      <div class="column">
        <div class="bar">
          <Choice label="Show" options={{ text: "HLO", changes: "Changes" }} value={mode} onChange={setMode} />
          <span class="note">
            {stage === 0 ? "Before any pass." : `After ${stages[stage].name}.`}
            {mode === "changes" && !canDiff && " Too long to compare."}
          </span>
        </div>
        <Code label="HLO" text={text} before={mode === "changes" && canDiff && before !== text ? before : undefined} />
      </div>
    </div>
  );
}
