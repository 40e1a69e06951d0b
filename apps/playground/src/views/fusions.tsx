import { useState } from "preact/hooks";
import type { Compiled } from "../engine/explorer.js";
import { useAnswer } from "../engine-client.js";
import { counted } from "../format.js";
import { Code } from "../parts/code.js";
import { List } from "../parts/controls.js";

interface Props {
  readonly compiled: Compiled;
  showKernel(kernel: number): void;
}

export function FusionsView({ compiled: { fusions, kernels }, showKernel }: Props) {
  const [chosen, choose] = useState(0);
  const selected = Math.min(chosen, fusions.length - 1);
  const fusion = fusions.at(selected);
  const { answer = "" } = useAnswer((explorer) => explorer.fusionText(selected), [fusion]);
  if (!fusion) return <p class="empty">This program has no fusions: a run only copies, or calls the host.</p>;
  const items = fusions.map(({ name, shape, opCount }) => ({
    title: name,
    detail: `${counted(opCount, "op")} → ${shape}`,
  }));
  return (
    <div class="split">
      <List label="Fusion" items={items} selected={selected} onSelect={choose} />
      <div class="column">
        <div class="bar">
          <span class="note">These ops run as one kernel.</span>
          <button type="button" onClick={() => showKernel(fusion.kernel)}>
            Show {kernels[fusion.kernel].name}
          </button>
        </div>
        <Code label="Fused computation" text={answer} />
      </div>
    </div>
  );
}
