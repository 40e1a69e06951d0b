import { type Attribute, canonicalName, type Operation, type Region, type Type, type Value } from "../mlir/ir.js";
import { agree, formatType } from "../mlir/types.js";
import { AttributeParser } from "./attribute-parser.js";
import { parsePrettyForm } from "./pretty-forms.js";

const VALUE_NAME = /%[\w$.-]+/y;
const BLOCK_NAME = /\^[\w$.-]+/y;
/** How a file starts: an alias, a module or a function. */
const START = String.raw`[#!][\w$.-]+[ \t]*=|(?:builtin\.)?module(?: @| attributes|\s*\{)|"builtin\.module"\(|"?func\.func\b`;
const AT_START = new RegExp(`${START}|\\{-#|"?\\w+\\.\\w+(?:"\\(| (?:\\w+ )?@)`, "y");
/** The same at the start of a line, or after a log line's prefix. */
const START_IN_LOG = new RegExp(`(?<=^|[\\]:] )(?:${START})`, "m");
/** How an op that has results starts, or a return. */
const OP_OF_BODY = /%[\w$.-]+(?::\d+)?(?:, *%[\w$.-]+(?::\d+)?)* *= *["a-z]|(?:\w+\.)?return\b/y;
/** A line that starts any op, a block or an alias. No line that continues an op starts so. */
const STATEMENT_LINE = new RegExp(
  String.raw`\n[ \t]*(?:${OP_OF_BODY.source}|"?\w+\.[\w.]+(?:"\(| +[^\s=])|\^|call @|module\b(?! *=)|[#!][\w$.-]+ *=)`,
  "g",
);
const UNKNOWN_TYPE: Type = { kind: "named", name: "an unknown type" };

/** An op as it is being read. */
export interface OperationParts {
  readonly name: string;
  operands: Value[];
  resultTypes: readonly Type[];
  readonly attributes: Map<string, Attribute>;
  readonly regions: Region[];
}

export interface Argument {
  readonly name: string;
  readonly value: Value;
  readonly attributes?: Map<string, Attribute>;
}

interface OperationName {
  readonly name: string;
  readonly canonical: string;
  readonly isKnown: boolean;
}

/** The values of one name. Those of an unknown op are all alike, so they are not listed. */
type Definition = readonly Value[] | { readonly unknown: Value };

/** Reads ops and regions. The syntax of each op's own is in pretty-forms.ts. */
export class Parser extends AttributeParser {
  private readonly isKnown: (name: string) => boolean;
  private readonly scopes: Map<string, Definition>[] = [new Map()];
  /** A program spells few distinct names, each many times. */
  private readonly operationNames = new Map<string, OperationName>();

  /** Where the op or alias that is being read starts, or goes on after a region. */
  private statementStart = 0;

  constructor(text: string, isKnown: (name: string) => boolean, isExcerpt = false) {
    super(text, isExcerpt);
    this.isKnown = isKnown;
  }

  file(): Region {
    AT_START.lastIndex = this.start();
    if (!AT_START.test(this.text)) this.position += Math.max(this.text.slice(this.position).search(START_IN_LOG), 0);
    const operations: Operation[] = [];
    for (let first = this.peek(); first !== undefined; first = this.peek()) {
      this.statementStart = this.position;
      if (first === "#" || first === "!") this.aliasDefinition();
      else if (this.accept("{-#")) this.fileMetadata();
      else operations.push(this.operation());
    }
    return { arguments: [], operations };
  }

  /** After an error: if an unfinished statement ran on into another, or into a closing brace, the lines above that. */
  textBeforeOverrun(): string | undefined {
    const { text, errorPosition, statementStart } = this;
    STATEMENT_LINE.lastIndex = statementStart;
    const next = STATEMENT_LINE.exec(text)?.index ?? text.length;
    if (next < errorPosition) return text.slice(0, next);
    const above = text.lastIndexOf("\n", errorPosition);
    const isAtBrace = above > statementStart && text.slice(above, errorPosition + 1).trim() === "}";
    return isAtBrace ? text.slice(0, above) : undefined;
  }

  /** An excerpt ends where such an op may have stood. */
  atOpOfBody(): boolean {
    OP_OF_BODY.lastIndex = this.start();
    return OP_OF_BODY.test(this.text) || (this.isExcerpt && this.peek() === undefined);
  }

  valueName(): string {
    return this.require(VALUE_NAME, "a value");
  }

  operand(): Value {
    const start = this.start();
    const name = this.valueName();
    const index = this.text[this.position] === "#" && this.accept("#") ? this.integer() : 0;
    let definition: Definition | undefined;
    for (let i = this.scopes.length - 1; i >= 0 && !definition; i--) definition = this.scopes[i].get(name);
    const value = definition && ("unknown" in definition ? definition.unknown : definition[index]);
    if (value) return value;
    throw this.error(`Expected a value that is defined, found ${this.text.slice(start, this.position)}`, start);
  }

  operands(): Value[] {
    return this.list("(", ")", () => this.operand());
  }

  /** `%name: type {attributes} loc(...)`. */
  argument(): Argument {
    const name = this.valueName();
    this.expect(":");
    const type = this.type();
    const attributes = this.optionalDictionary();
    return { name, attributes, value: { type, location: this.optionalLocation() } };
  }

  /** `declared` are the arguments that the op's syntax names before the brace. */
  region(declared: readonly Argument[] = []): Region {
    this.expect("{");
    this.statementStart = this.start();
    let args = declared;
    if (this.match(BLOCK_NAME)) {
      if (this.peek() === "(") args = this.list("(", ")", () => this.argument());
      this.expect(":");
    }
    this.scopes.push(new Map(args.map(({ name, value }) => [name, [value]])));
    const operations: Operation[] = [];
    this.nested(() => {
      while (!this.accept("}")) {
        this.statementStart = this.position;
        if (this.peek() === "^") throw this.error("Expected one block in a region", this.start(), "UNIMPLEMENTED");
        operations.push(this.operation());
      }
    });
    this.statementStart = this.position;
    this.scopes.pop();
    return { arguments: args.map(({ value }) => value), operations };
  }

  private operation(): Operation {
    const start = this.start();
    const line = this.currentLine();
    const groups = this.peek() === "%" ? this.separated(() => this.resultGroup()) : [];
    if (groups.length > 0) this.expect("=");
    const isGeneric = this.peek() === '"';
    const nameStart = this.start();
    const { name, canonical, isKnown } = this.operationName();
    const parts: OperationParts = { name, operands: [], resultTypes: [], attributes: new Map(), regions: [] };
    const scope = this.scopes[this.scopes.length - 1];

    if (isGeneric) this.genericForm(parts);
    else if (!name.includes(".") && !["module", "func", "call", "return"].includes(name)) {
      this.position = nameStart;
      throw this.expected(this.scopes.length > 1 ? "an op" : "a module or a function");
    } else if (isKnown) parsePrettyForm(this, canonical, parts);
    else {
      for (const group of groups) scope.set(group.name, { unknown: { type: UNKNOWN_TYPE } });
      return {
        name,
        operands: [],
        results: [],
        attributes: parts.attributes,
        regions: [],
        ...this.skipOperation(),
        line,
      };
    }

    const results = parts.resultTypes.map((type) => ({ type }));
    const named = groups.reduce((sum, { count }) => sum + count, 0);
    if (groups.length > 0 && named !== results.length) {
      throw this.error(`Expected names for ${results.length} results, found ${named}`, start);
    }
    let next = 0;
    for (const { name, count } of groups) {
      if (scope.has(name)) throw this.error(`Expected a new name, found ${name}, which is already defined`, start);
      scope.set(name, count === results.length ? results : results.slice(next, next + count));
      next += count;
    }
    const { operands, attributes, regions } = parts;
    return { name, operands, results, attributes, regions, location: this.optionalLocation(), line };
  }

  private operationName(): OperationName {
    const name = this.name(this.scopes.length > 1 ? "an op or '}'" : "a module or a function");
    let known = this.operationNames.get(name);
    if (!known) {
      known = { name, canonical: canonicalName(name), isKnown: this.isKnown(name) };
      this.operationNames.set(name, known);
    }
    return known;
  }

  private resultGroup(): { name: string; count: number } {
    return { name: this.valueName(), count: this.accept(":") ? this.integer() : 1 };
  }

  private genericForm(parts: OperationParts): void {
    parts.operands = this.operands();
    if (this.accept("<")) {
      this.dictionary(parts.attributes);
      this.expect(">");
    }
    if (this.accept("(")) this.listUntil(")", () => parts.regions.push(this.region()));
    this.signature(parts);
  }

  /** `{attributes} : (operand types) -> result types`. */
  signature(parts: OperationParts): void {
    this.optionalDictionary(parts.attributes);
    this.expect(":");
    const start = this.start();
    const { inputs, results } = this.functionType();
    this.checkOperandTypes(parts.operands, inputs, start);
    parts.resultTypes = results;
  }

  /** `types` are those that the text repeats for the operands, from `start` on. */
  checkOperandTypes(operands: readonly Value[], types: readonly Type[], start: number): void {
    if (types.length !== operands.length) {
      throw this.error(`Expected the types of ${operands.length} operands, found ${types.length}`, start);
    }
    for (let i = 0; i < types.length; i++) {
      if (agree(operands[i].type, types[i])) continue;
      const [own, said] = [operands[i].type, types[i]].map((type) => formatType(type));
      throw this.error(`Expected the type of operand ${i}, which is ${own}, found ${said}`, start);
    }
  }

  /** Passes over an op of unknown syntax, to the end of its line, so that later unknown ops are found too. */
  private skipOperation(): Pick<Operation, "location"> {
    for (let end = this.position; ; end = this.position) {
      const next = this.peek();
      if (next === undefined || next === "}" || this.text.slice(end, this.position).includes("\n")) return {};
      const location = this.position > end ? this.optionalLocation() : undefined;
      if (location) return { location };
      this.skipGroup();
    }
  }
}

/** The top level of MLIR text. An op for which `isKnown` is false keeps only its name and place. */
export function parseText(text: string, isKnown: (name: string) => boolean): Region {
  const parser = new Parser(text, isKnown);
  try {
    return parser.file();
  } catch (error) {
    // Line ends mean nothing, so what is missing at one shows only below it. Without that text, it fails in its place.
    const above = parser.textBeforeOverrun();
    if (above !== undefined) new Parser(above, isKnown, true).file();
    throw error;
  }
}
