import type { HloModule, ProgramShape } from "../ir/module.js";
import { verifyModule } from "../verifier.js";

/** A verified program, to compile or to call from another. Its callers share its module, so change only a clone. */
export class XlaComputation {
  readonly module: HloModule;
  /** With the layouts that the program names, and no others. */
  readonly programShape: ProgramShape;

  constructor(module: HloModule) {
    verifyModule(module);
    const { entry, entryComputationLayout } = module;
    this.module = module;
    this.programShape = entryComputationLayout ?? {
      parameters: entry.parameters().map((parameter) => parameter.shape),
      result: entry.root.shape,
    };
  }

  get name(): string {
    return this.module.name;
  }

  getProgramShape(): ProgramShape {
    return this.programShape;
  }
}
