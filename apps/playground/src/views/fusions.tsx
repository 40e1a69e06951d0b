import type { Compiled } from "../engine/explorer.js";
import { useAnswer } from "../engine-client.js";
import { counted } from "../format.js";
import { Code } from "../parts/code.js";
import { List } from "../parts/controls.js";
import { type Selection, useShown } from "../selection.js";

interface Props {
  readonly compiled: Compiled;
  readonly selection: Selection;
  showKernel(): void;
}

export function FusionsView({ compiled: { fusions, kernels }, selection: { story, select }, showKernel }: Props) {
  const [shown] = useShown(fusions, story?.fusion);
  const fusion = fusions.at(shown);
  const { answer = "", isStale } = useAnswer((explorer) => explorer.fusionText(shown), [fusion]);
  if (!fusion) return <p class="empty">This program has no fusions: a run only copies, or calls the host.</p>;
  const items = fusions.map(({ name, shape, opCount }) => ({
    title: name,
    detail: `${counted(opCount, "op")} → ${shape}`,
  }));
  return (
    <div class="split">
      <List label="Fusion" items={items} selected={shown} onSelect={(i) => select(fusions[i].name)} />
      <div class="column">
        <div class="bar">
          <span class="note">These ops run as one kernel.</span>
          <button
            type="button"
            onClick={() => {
              if (story?.fusion !== shown) select(fusion.name);
              showKernel();
            }}
          >
            Show {kernels[fusion.kernel].name}
          </button>
        </div>
        <Code label="Fused computation" text={isStale ? "" : answer} marked={story?.name} onPick={select} />
      </div>
    </div>
  );
}
