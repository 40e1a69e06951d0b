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
