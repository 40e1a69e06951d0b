import { useState } from "preact/hooks";
import type { Compiled } from "../engine/explorer.js";
import { useAnswer } from "../engine-client.js";
import { counted, formatCount } from "../format.js";
import { Code } from "../parts/code.js";
import { Choice, List } from "../parts/controls.js";
import { type Selection, useShown } from "../selection.js";

interface Props {
  readonly compiled: Compiled;
  readonly selection: Selection;
}

export function KernelsView({ compiled: { kernels, fusions, target }, selection: { story, select } }: Props) {
  const [preferred, prefer] = useState<"loops" | "wgsl">("wgsl");
  const language = target === "webgpu" ? preferred : "loops";
  const followed = fusions[story?.fusion ?? -1];
  const [shown, show] = useShown(kernels, followed?.kernel);
  const { answer = "", isStale } = useAnswer(
    (explorer) => explorer.kernelText(shown, language),
    [kernels, shown, language],
  );
  if (kernels.length === 0) return <p class="empty">This program needs no kernels.</p>;
  const items = kernels.map(({ name, taskCount, workgroupSize }) => ({
    title: name,
    detail: workgroupSize ? `${counted(taskCount, "workgroup")} of ${workgroupSize}` : counted(taskCount, "task"),
  }));
  const users = fusions.filter(({ kernel }) => kernel === shown);
  const others = users.length > 1 ? ` and ${formatCount(users.length - 1)} more` : "";
  const choose = (index: number) => {
    show(index);
    select(fusions.find(({ kernel }) => kernel === index)?.name);
  };
  return (
    <div class="split">
      <List label="Kernel" items={items} selected={shown} onSelect={choose} />
      <div class="column">
        <div class="bar">
          <h3>{users.length > 0 ? `The kernel of ${(followed ?? users[0]).name}${others}` : "Runs once, at load"}</h3>
          {target === "webgpu" ? (
            <Choice label="Language" options={{ wgsl: "WGSL", loops: "Loop IR" }} value={language} onChange={prefer} />
          ) : (
            <span class="note">The loop IR, which becomes WebAssembly SIMD. Compile for WebGPU to see WGSL.</span>
          )}
        </div>
        <Code label="Kernel" text={isStale ? "" : answer} />
      </div>
    </div>
  );
}
