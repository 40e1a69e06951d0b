import { nearestName } from "@hloom/status";
import { raggedDot } from "../chlo/ragged-dot.js";
import { chloRules } from "../chlo/rules.js";
import { scan } from "../chlo/scan.js";
import { canonicalName } from "../mlir/ir.js";
import { collectiveRules } from "./collectives.js";
import { contractionRules } from "./contraction.js";
import { controlFlowRules } from "./control-flow.js";
import { customCallRules } from "./custom-call.js";
import { dataMovementRules } from "./data-movement.js";
import { elementwiseRules } from "./elementwise.js";
import { indexingRules } from "./indexing.js";
import { numericRules } from "./numerics.js";
import type { Rule } from "./op-context.js";
import { reductionRules } from "./reduction.js";

const RULES: ReadonlyMap<string, Rule> = new Map(
  Object.entries({
    ...chloRules,
    ...collectiveRules,
    ...contractionRules,
    ...controlFlowRules,
    ...customCallRules,
    ...dataMovementRules,
    ...elementwiseRules,
    ...indexingRules,
    ...numericRules,
    ...reductionRules,
    "chlo.ragged_dot": raggedDot,
    "chlo.scan": scan,
    ragged_dot: raggedDot,
    scan,
  }),
);

/** The ops that give a module its structure, and compute nothing. */
const STRUCTURE: ReadonlySet<string> = new Set(["module", "func", "return", "sdy.mesh"]);

/** The known ops under the spellings that have been met, of which each has only a few. */
const rulesBySpelling = new Map<string, Rule>();

export function findRule(name: string): Rule | undefined {
  const known = rulesBySpelling.get(name);
  if (known) return known;
  const rule = RULES.get(canonicalName(name));
  if (rule) rulesBySpelling.set(name, rule);
  return rule;
}

export const isKnownOperation = (name: string): boolean => !!findRule(name) || STRUCTURE.has(canonicalName(name));

/** The known op of the same dialect that `name` may be a misspelling of. */
export function nearestOperation(name: string): string | undefined {
  const [, dialect, op] = /^(stablehlo\.|mhlo\.|chlo\.)(.+)/.exec(name) ?? [];
  if (!op) return undefined;
  const prefix = dialect === "chlo." ? dialect : "";
  const known = [...RULES.keys()].flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  const nearest = nearestName(
    op,
    known.filter((key) => !key.includes(".")),
  );
  return nearest && dialect + nearest;
}
