import { cloneModule, computationsPostOrder, type HloModule, verifyModule } from "@hloom/hlo";
import { evaluateModule } from "@hloom/interpreter";
import { type Device, type Executable, LoadedExecutable } from "@hloom/runtime";
import { asArray, flattenLiteral, type HostArray, type Literal, type Shape } from "@hloom/shape";

export interface Stage {
  /** The pass that left the module so. */
  readonly pass: string;
  readonly module: HloModule;
}

/** Everything that a pass could change. Attributes are read-only, so their identity is enough. */
const partsOf = ({ entry }: HloModule): unknown[] =>
  computationsPostOrder(entry).flatMap(({ instructions, root }) => [
    root,
    ...instructions.flatMap((instruction) => [...Object.values(instruction), ...instruction.operands]),
  ]);

/** Verifies the module after each pass that changes it, and keeps a copy if it is asked to. */
export class PassLog {
  readonly stages: Stage[] = [];
  /** The pass after which the verifier objected. */
  rejected: string | undefined;
  #parts: unknown[] = [];

  constructor(private readonly keepsCopies: boolean) {}

  readonly onPass = (pass: string, module: HloModule): void => {
    const parts = partsOf(module);
    if (parts.length === this.#parts.length && parts.every((part, i) => part === this.#parts[i])) return;
    this.#parts = parts;
    this.rejected = pass;
    verifyModule(module);
    this.rejected = undefined;
    if (this.keepsCopies) this.stages.push({ pass, module: cloneModule(module) });
  };
}

/** Interprets a stage on a flat list of inputs, of which it takes as many as it has room for. */
export function evaluateStage({ module }: Stage, inputs: readonly HostArray[]): HostArray[] {
  let next = 0;
  const take = (shape: Shape): Literal =>
    shape.kind === "array" ? inputs[next++] : shape.kind === "tuple" ? shape.elements.map(take) : [];
  return flattenLiteral(
    evaluateModule(
      module,
      module.entry.parameters().map(({ shape }) => take(shape)),
    ),
  );
}

/** The results of the prepare programs, which the last stage takes after its arguments. */
export async function preparedValues(executable: Executable, last: Stage, device: Device): Promise<HostArray[]> {
  const ports = last.module.entry
    .parameters()
    .slice(executable.inputs.length)
    .map(({ name, shape }) => ({ name, shape: asArray(shape) }));
  const values: HostArray[] = [];
  for (const main of executable.prepare) {
    const outputs = ports.splice(0, main.results.length);
    const loaded = await LoadedExecutable.load({ ...executable, inputs: [], outputs, prepare: [], main }, device, {
      threads: 1,
    });
    try {
      values.push(...(await loaded.run([])));
    } finally {
      loaded.dispose();
    }
  }
  return values;
}
