import { useState } from "preact/hooks";
import type { Compiled } from "../engine/explorer.js";
import { useAnswer } from "../engine-client.js";
import { counted } from "../format.js";
import { Code } from "../parts/code.js";
import { Choice, List } from "../parts/controls.js";

interface Props {
  readonly compiled: Compiled;
  readonly kernel: number;
  showKernel(kernel: number): void;
}

export function KernelsView({ compiled: { kernels, target }, kernel, showKernel }: Props) {
  const [preferred, prefer] = useState<"loops" | "wgsl">("wgsl");
  const language = target === "webgpu" ? preferred : "loops";
  const selected = Math.min(kernel, kernels.length - 1);
  const { answer = "" } = useAnswer(
    (explorer) => explorer.kernelText(selected, language),
    [kernels, selected, language],
  );
  if (kernels.length === 0) return <p class="empty">This program needs no kernels.</p>;
  const items = kernels.map(({ name, taskCount, workgroupSize }) => ({
    title: name,
    detail: workgroupSize ? `${counted(taskCount, "workgroup")} of ${workgroupSize}` : counted(taskCount, "task"),
  }));
  return (
    <div class="split">
      <List label="Kernel" items={items} selected={selected} onSelect={showKernel} />
      <div class="column">
        <div class="bar">
          {target === "webgpu" ? (
            <Choice label="Language" options={{ wgsl: "WGSL", loops: "Loop IR" }} value={language} onChange={prefer} />
          ) : (
            <span class="note">The loop IR, which becomes WebAssembly SIMD. Compile for WebGPU to see WGSL.</span>
          )}
        </div>
        <Code label="Kernel" text={answer} />
      </div>
    </div>
  );
}
