import { type Computation, type CustomCallSite, type Instruction, UnknownOpsError } from "@hloom/hlo";
import { formatShape, LIMITS, type Shape } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import { type Operation, textOf, walk } from "../mlir/ir.js";
import { describeOperation } from "../mlir/location.js";
import type { MlirModule } from "../mlir/module.js";
import { tooDeep } from "./call-graph.js";
import { isForeignTarget } from "./custom-call.js";
import { knownValue } from "./fold.js";
import type { Rule } from "./op-context.js";
import { findRule, isKnownOperation, nearestOperation } from "./rules.js";
import { OperationError, Scope } from "./scope.js";

/** A function is copied for each set of shapes and known arguments, of which a chain of calls can make a vast number. */
const MAX_SPECIALIZATIONS = 10_000;
const MAX_LISTED_PLACES = 5;

/** What the computations of one HLO module share while they are built. */
export class ModuleLowering {
  readonly source: MlirModule;
  /** Whether shapes or the platform are decided here, by folding integer arithmetic. */
  readonly isPolymorphic: boolean;
  private readonly specializations = new Map<string, Map<string, Computation>>();
  private readonly active = new Set<string>();
  private computationCount = 0;
  private depth = 0;

  constructor(source: MlirModule, isPolymorphic: boolean) {
    this.source = source;
    this.isPolymorphic = isPolymorphic;
  }

  uniqueName(name: string): string {
    return `${name}.${++this.computationCount}`;
  }

  nested(lower: () => void): void {
    if (++this.depth > LIMITS.callDepth) throw tooDeep();
    lower();
    this.depth--;
  }

  /** The first unknown op that is reached reports all of them. One in a branch for another platform is never reached. */
  ruleFor(operation: Operation): Rule {
    const rule = findRule(operation.name);
    if (rule) return rule;
    if (isKnownOperation(operation.name)) {
      throw new OperationError("INVALID_ARGUMENT", `${describeOperation(operation)}: this op cannot stand here`);
    }
    throw new UnknownOpsError(this.describeUnknownOperations(), this.foreignCalls());
  }

  /** The function `name` for parameters of these shapes. The values in `known` are built into it. */
  specialize(name: string, shapes: readonly Shape[], known: readonly (Instruction | undefined)[] = []): Computation {
    const func = this.source.functions.get(name);
    if (!func?.regions[0]) throw invalidArgument(`Expected a function @${name} with a body, found none`);
    const key = shapes
      .map((shape, i) => `${formatShape(shape)}${(known[i] && knownValue(known[i])?.data) ?? ""}`)
      .join(";");
    const copies = this.specializations.get(name) ?? new Map<string, Computation>();
    this.specializations.set(name, copies);
    const existing = copies.get(key);
    if (existing) return existing;
    if (this.active.has(name)) throw unimplemented(`@${name} calls itself, and HLO has no recursion`);
    if (copies.size >= MAX_SPECIALIZATIONS) throw unimplemented(`@${name} is called with over ${copies.size} shapes`);

    this.active.add(name);
    const scope = new Scope(this);
    let number = 0;
    const args = shapes.map((shape, i) =>
      known[i] ? scope.copyConstant(known[i]) : scope.builder.parameter(number++, shape),
    );
    const computation = scope.build(name, scope.builder.pack(scope.lowerFunction(func, args)));
    this.active.delete(name);
    copies.set(key, computation);
    return computation;
  }

  private foreignCalls(): CustomCallSite[] {
    return walk(this.source.body).flatMap((operation) => {
      const target = textOf(operation.attributes.get("call_target_name"));
      return target && isForeignTarget(target) ? [{ target, place: describeOperation(operation) }] : [];
    });
  }

  private describeUnknownOperations(): string {
    const byName = new Map<string, Set<string>>();
    for (const operation of walk(this.source.body)) {
      if (isKnownOperation(operation.name)) continue;
      byName.set(operation.name, (byName.get(operation.name) ?? new Set<string>()).add(describeOperation(operation)));
    }
    const lines = [...byName.values()].flatMap((places) => {
      const more = places.size - MAX_LISTED_PLACES;
      return [...[...places].slice(0, MAX_LISTED_PLACES), ...(more > 0 ? [`  and in ${more} more places`] : [])];
    });
    const { newerVersion } = this.source;
    const meant = [...byName.keys()].slice(0, MAX_LISTED_PLACES).flatMap((name) => nearestOperation(name) ?? []);
    const [fault, hint] = meant.length > 0 ? ["misspelt or ", `\nDid you mean ${meant.join(" and ")}?`] : ["", ""];
    const heading = `These ops are ${fault}not implemented${newerVersion ? `. ${newerVersion}` : ""}:`;
    return [heading, ...lines].join("\n  ") + hint;
  }
}
