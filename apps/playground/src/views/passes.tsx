import type { Stage } from "../engine/explorer.js";
import { useAnswer } from "../engine-client.js";
import { counted } from "../format.js";
import { Code } from "../parts/code.js";
import { Choice, List } from "../parts/controls.js";
import type { Selection } from "../selection.js";

/** Comparing longer texts would hold up the page. */
const MAX_DIFF_LENGTH = 300_000;

export interface PassChoice {
  /** Of a stage. */
  readonly key?: string;
  readonly showsChanges: boolean;
}

interface Props {
  readonly stages: readonly Stage[];
  readonly selection: Selection;
  readonly choice: PassChoice;
  choose(choice: PassChoice): void;
}

export function PassesView({ stages, selection: { story, select }, choice, choose }: Props) {
  const { key, showsChanges } = choice;
  const stage = Math.max(
    0,
    stages.findIndex((one) => one.key === key),
  );
  const { answer, isStale } = useAnswer(
    (explorer) => Promise.all([explorer.stageText(stage), explorer.stageText(Math.max(0, stage - 1))]),
    [stages, stage],
  );
  const [text = "", before = ""] = (!isStale && answer) || [];
  const canDiff = Math.max(text.length, before.length) <= MAX_DIFF_LENGTH;
  const items = stages.map(({ name, changed, instructionCount }, i) => {
    const event = story?.events.find((one) => one.stage === i);
    return {
      title: name,
      detail: changed ? counted(instructionCount, "instruction") : "no change",
      mark: event && `${event.what} ${story?.name}`,
      dim: !changed,
    };
  });
  return (
    <div class="split">
      <List label="Pass" items={items} selected={stage} onSelect={(i) => choose({ ...choice, key: stages[i].key })} />
      <div class="column">
        <div class="bar">
          <Choice
            label="Show"
            options={{ text: "HLO", changes: "Changes" }}
            value={showsChanges ? "changes" : "text"}
            onChange={(mode) => choose({ key, showsChanges: mode === "changes" })}
          />
          <span class="note">
            {stage === 0 ? "Before any pass." : `After ${stages[stage].name}.`}
            {showsChanges && !canDiff && " Too long to compare."}
            {story && (stage < story.first || stage > story.last) && ` There is no ${story.name} here.`}
          </span>
        </div>
        <Code
          label="HLO"
          text={text}
          before={showsChanges && canDiff && before !== text ? before : undefined}
          marked={story?.name}
          onPick={select}
        />
      </div>
    </div>
  );
}
