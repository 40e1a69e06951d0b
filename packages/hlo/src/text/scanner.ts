import type { Shape } from "@hloom/shape";
import { HloomError, type StatusCode } from "@hloom/status";
import { unescapeString } from "./strings.js";

const [NEWLINE, SPACE, QUOTE, PERCENT, STAR, MINUS, SLASH, ZERO, NINE, BACKSLASH] = Array.from(
  '\n "%*-/09\\',
  (character) => character.charCodeAt(0),
);
const BYTE_ORDER_MARK = 0xfeff;
const EXCERPT_RADIUS = 60; // Characters shown on each side of an error in a long line.

// A program is read once, mostly before the engine has optimised the reader, and patterns are fast from the start.
const WORD = /[A-Za-z_][\w.-]*/y;
const PLAIN_STRING = /"[^"\\]*"/y;

/** A line that is an instruction, or opens a computation. No line that continues an instruction starts so. */
const STATEMENT_LINE = /\n[ \t]*(?:(?:ROOT|ENTRY) |%?[A-Za-z_][\w.-]* +(?:= *(?:\w+\[|[\w-]*\()|\{|\(.*->))/g;

const isDigit = (code: number): boolean => code >= ZERO && code <= NINE;

/** A cursor over HLO text. There are no tokens: the parser asks for what it expects, and space and comments are skipped. */
export class Scanner {
  readonly text: string;
  /** The shapes that have been read, by their spelling. */
  readonly shapes = new Map<string, Shape>();
  position = 0;
  /** Where the header, the computation or the instruction that is being read starts. */
  statementStart = 0;
  private errorPosition = 0;
  /** The end of the last word or symbol, once that has been passed. */
  private endOfContent: number | undefined;
  /** What errors call the end of `text`. */
  private readonly ending: string;

  constructor(text: string, ending = "the end of the text") {
    this.text = text;
    this.ending = ending;
  }

  /** Moves to the next thing that is not space or a comment, and returns its position. */
  skipSpace(): number {
    const { text } = this;
    let { position } = this;
    while (position < text.length) {
      const code = text.charCodeAt(position);
      if (code <= SPACE ? code === SPACE || (code >= 9 && code <= 13) : code === BYTE_ORDER_MARK) position++;
      else if (code !== SLASH) break;
      else if (text.charCodeAt(position + 1) === STAR) {
        const end = text.indexOf("*/", position + 2);
        if (end < 0) throw this.error("this comment is never closed", position);
        position = end + 2;
      } else if (text.charCodeAt(position + 1) === SLASH) {
        while (position < text.length && text.charCodeAt(position) !== NEWLINE) position++;
      } else break;
    }
    if (position >= text.length) this.endOfContent ??= this.position;
    this.position = position;
    return position;
  }

  atEnd(): boolean {
    return this.skipSpace() >= this.text.length;
  }

  at(symbol: string): boolean {
    const position = this.skipSpace();
    if (symbol.length === 1) return this.text.charCodeAt(position) === symbol.charCodeAt(0);
    return this.text.startsWith(symbol, position);
  }

  atDigit(): boolean {
    return isDigit(this.text.charCodeAt(this.skipSpace()));
  }

  accept(symbol: string): boolean {
    if (!this.at(symbol)) return false;
    this.position += symbol.length;
    return true;
  }

  expect(symbol: string): void {
    if (!this.accept(symbol)) throw this.expected(`"${symbol}"`);
  }

  /** Where the word at the cursor ends, which is at the cursor if there is none. */
  wordEnd(): number {
    WORD.lastIndex = this.skipSpace();
    return WORD.test(this.text) ? WORD.lastIndex : this.position;
  }

  acceptWord(word: string): boolean {
    if (!this.at(word) || this.wordEnd() !== this.position + word.length) return false;
    this.position += word.length;
    return true;
  }

  word(what: string): string {
    const end = this.wordEnd();
    if (end === this.position) throw this.expected(what);
    const word = this.text.slice(this.position, end);
    this.position = end;
    return word;
  }

  /** A name, with or without its `%`. */
  name(what: string): string {
    if (this.text.charCodeAt(this.skipSpace()) === PERCENT) this.position++;
    return this.word(what);
  }

  integer(): number {
    const start = this.skipSpace();
    const first = this.text.charCodeAt(start) === MINUS ? start + 1 : start;
    let end = first;
    let value = 0;
    while (isDigit(this.text.charCodeAt(end))) value = value * 10 + (this.text.charCodeAt(end++) - ZERO);
    if (end === first) throw this.expected("an integer");
    if (value > Number.MAX_SAFE_INTEGER) throw this.expected("an integer below 2^53");
    this.position = end;
    return first > start ? 0 - value : value;
  }

  /** What the sticky `pattern` matches at the cursor. */
  match(pattern: RegExp, what: string): RegExpExecArray {
    pattern.lastIndex = this.skipSpace();
    const match = pattern.exec(this.text);
    if (!match) throw this.expected(what);
    this.position = pattern.lastIndex;
    return match;
  }

  string(): string {
    const start = this.skipSpace();
    if (this.text.charCodeAt(start) !== QUOTE) throw this.expected("a string in double quotes");
    this.position = this.stringEnd(start);
    const raw = this.text.slice(start + 1, this.position - 1);
    return raw.includes("\\") ? unescapeString(raw) : raw;
  }

  private stringEnd(start: number): number {
    PLAIN_STRING.lastIndex = start;
    if (PLAIN_STRING.test(this.text)) return PLAIN_STRING.lastIndex;
    for (let i = start + 1; i < this.text.length; i++) {
      const code = this.text.charCodeAt(i);
      if (code === QUOTE) return i + 1;
      if (code === BACKSLASH) i++;
    }
    throw this.error("this string is never closed", start);
  }

  /** Items between `open` and `close`, with commas between them. */
  list<T>(open: string, close: string, item: () => T): T[] {
    this.expect(open);
    const items: T[] = [];
    if (this.accept(close)) return items;
    do items.push(item());
    while (this.accept(","));
    if (!this.accept(close)) throw this.expected(`"," or "${close}"`);
    return items;
  }

  integers(open = "{", close = "}"): number[] {
    return this.list(open, close, () => this.integer());
  }

  /** Passes over the bracket at the cursor, its partner and all between them, and returns that text. */
  bracketed(open: string, close: string): string {
    this.expect(open);
    const start = this.position - 1;
    for (let i = this.position, depth = 1; i < this.text.length; i++) {
      const character = this.text[i];
      if (character === '"') i = this.stringEnd(i) - 1;
      else if (character === open) depth++;
      else if (character === close && --depth === 0) {
        this.position = i + 1;
        return this.text.slice(start, i + 1);
      }
    }
    throw this.error(`this "${open}" is never closed`, start);
  }

  /** Passes over an attribute's value, whatever its grammar. */
  skipValue(): void {
    const start = this.skipSpace();
    for (let next = this.text[start]; next && !/[\s,})]/.test(next); next = this.text[this.position]) {
      if (next === '"') this.position = this.stringEnd(this.position);
      else if ("{([".includes(next)) this.bracketed(next, "})]"["{([".indexOf(next)]);
      else this.position++;
    }
    if (this.position === start) throw this.expected("a value");
  }

  expected(what: string, position = this.skipSpace()): HloomError {
    const found = /^(?:[%\w.+-]+|.)/su.exec(this.text.slice(position, position + 40))?.[0];
    if (!found) return this.error(`expected ${what}, found ${this.ending}`, this.endOfContent ?? position);
    return this.error(`expected ${what}, found ${JSON.stringify(found)}`, position);
  }

  /** After an error: if an unfinished statement ran on into another, or into a closing brace, the lines above that. */
  textBeforeOverrun(): string | undefined {
    const { text, errorPosition, statementStart } = this;
    STATEMENT_LINE.lastIndex = statementStart;
    const next = STATEMENT_LINE.exec(text)?.index ?? text.length;
    if (next < errorPosition) return text.slice(0, next);
    const above = text.lastIndexOf("\n", errorPosition);
    const isAtBrace = above > statementStart && text.slice(above, errorPosition + 2).trim() === "}";
    return isAtBrace ? text.slice(0, above) : undefined;
  }

  /** An error that gives the line and column of `position`, and shows the line with a caret there. */
  error(message: string, position: number, code: StatusCode = "INVALID_ARGUMENT"): HloomError {
    const { text } = this;
    this.errorPosition = position;
    let line = 1;
    let lineStart = text.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0;
    for (let i = text.indexOf("\n"); i >= 0 && i < position; i = text.indexOf("\n", i + 1)) {
      line++;
      lineStart = i + 1;
    }
    const from = position - lineStart > 2 * EXCERPT_RADIUS ? position - EXCERPT_RADIUS : lineStart;
    const before = (from > lineStart ? "…" : "") + text.slice(from, position);
    const [rest] = text.slice(position, position + 2 * EXCERPT_RADIUS + 1).split(/[\r\n]/);
    const after = rest.length > 2 * EXCERPT_RADIUS ? `${rest.slice(0, EXCERPT_RADIUS)}…` : rest;
    // Tabs would shift the caret, and other control characters would act on the terminal.
    const excerpt = (before + after).replace(/\p{Cc}/gu, " ");
    const place = `HLO text, line ${line}, column ${position - lineStart + 1}`;
    return new HloomError(code, `${place}: ${message}\n${excerpt}\n${" ".repeat(before.length)}^`);
  }
}
