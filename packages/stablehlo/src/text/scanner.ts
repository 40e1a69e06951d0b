import { LIMITS } from "@hloom/shape";
import { HloomError, type StatusCode } from "@hloom/status";

const IDENTIFIER = /[A-Za-z_][\w$.]*/y;
const WORD_CHARACTER = /[\w$.]/;
const INTEGER = /-?\d+/y;
const FOUND = /[\w$.%@#!^-]{1,40}|./suy;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", '"': '"', "\\": "\\" };
/** The characters shown on each side of the caret: a line may hold megabytes of weights. */
const WINDOW = 60;

/** A position in MLIR text. Every method first skips white space and comments. */
export class Scanner {
  readonly text: string;
  position = 0;
  /** Where the last error points. */
  protected errorPosition = 0;
  /** Whether `text` is only the first lines of a file. */
  protected readonly isExcerpt: boolean;
  /** What errors call the end of `text`. */
  protected readonly ending: string;
  private depth = 0;
  /** The end of the last token, once that has been passed. */
  private endOfTokens: number | undefined;
  private line = 1;
  private nextNewline: number;

  constructor(text: string, isExcerpt = false) {
    this.isExcerpt = isExcerpt;
    this.ending = isExcerpt ? "the end of the line" : "the end of the text";
    this.text = text.startsWith("\uFEFF") ? text.slice(1) : text;
    this.nextNewline = this.text.indexOf("\n");
  }

  /** Moves to the next token, and returns its position. */
  start(): number {
    const { text, position } = this;
    for (;;) {
      const code = text.charCodeAt(this.position);
      if (code === 32 || (code >= 9 && code <= 13)) this.position++;
      else if (code === 47 && text[this.position + 1] === "/") this.position = this.endOfLine(this.position);
      else break;
    }
    if (this.position >= text.length) this.endOfTokens ??= position;
    return this.position;
  }

  /** The next character, or nothing at the end. */
  peek(): string | undefined {
    return this.text[this.start()];
  }

  /** The line of the next token. It only counts forward, so that a whole parse is linear. */
  currentLine(): number {
    for (const at = this.start(); this.nextNewline >= 0 && this.nextNewline < at; this.line++) {
      this.nextNewline = this.text.indexOf("\n", this.nextNewline + 1);
    }
    return this.line;
  }

  accept(punctuation: string): boolean {
    if (!this.text.startsWith(punctuation, this.start())) return false;
    this.position += punctuation.length;
    return true;
  }

  expect(punctuation: string): void {
    if (!this.accept(punctuation)) throw this.expected(`'${punctuation}'`);
  }

  acceptKeyword(word: string): boolean {
    const start = this.start();
    if (!this.text.startsWith(word, start) || WORD_CHARACTER.test(this.text[start + word.length] ?? "")) return false;
    this.position += word.length;
    return true;
  }

  expectKeyword(word: string): void {
    if (!this.acceptKeyword(word)) throw this.expected(`'${word}'`);
  }

  /** `pattern` is sticky. */
  match(pattern: RegExp): string | undefined {
    const start = this.start();
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.position = pattern.lastIndex;
    return this.text.slice(start, this.position);
  }

  require(pattern: RegExp, what: string): string {
    const token = this.match(pattern);
    if (token === undefined) throw this.expected(what);
    return token;
  }

  identifier(what: string): string {
    return this.require(IDENTIFIER, what);
  }

  /** An identifier, bare or in quotes. */
  name(what: string): string {
    return this.peek() === '"' ? this.string() : this.identifier(what);
  }

  symbol(): string {
    this.expect("@");
    return this.name("the name of a symbol");
  }

  integer(): number {
    const start = this.start();
    const value = Number(this.require(INTEGER, "an integer"));
    if (!Number.isSafeInteger(value)) throw this.error("Expected an integer below 2^53", start);
    return value;
  }

  string(): string {
    const start = this.start();
    if (this.text[start] !== '"') throw this.expected("a string");
    this.position = this.endOfString(start);
    return this.text
      .slice(start + 1, this.position - 1)
      .replace(/(?:\\[\da-fA-F]{2}){1,4096}|\\(.)/g, (run, letter) => {
        if (letter === undefined) {
          const bytes = Uint8Array.from(run.slice(1).split("\\"), (digits) => Number.parseInt(digits, 16));
          return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
        }
        if (Object.hasOwn(ESCAPES, letter)) return ESCAPES[letter];
        throw this.error(`Expected a known escape in this string, found '${run}'`, start);
      });
  }

  /** Items between commas, up to and including `close`. */
  listUntil<T>(close: string, item: () => T): T[] {
    if (this.accept(close)) return [];
    const items = this.separated(item);
    if (!this.accept(close)) throw this.expected(`',' or '${close}'`);
    return items;
  }

  list<T>(open: string, close: string, item: () => T): T[] {
    this.expect(open);
    return this.listUntil(close, item);
  }

  /** One item or more, between commas. */
  separated<T>(item: () => T): T[] {
    const items = [item()];
    while (this.accept(",")) items.push(item());
    return items;
  }

  nested<T>(parse: () => T): T {
    if (++this.depth > LIMITS.nesting) throw this.error(`Expected at most ${LIMITS.nesting} levels of nesting`);
    const result = parse();
    this.depth--;
    return result;
  }

  /** Skips one character, or all of a string or of a group in brackets. */
  skipGroup(): void {
    const start = this.start();
    let open = 0;
    do {
      const character = this.peek();
      if (character === undefined) throw this.error(`Expected this to be closed, found ${this.ending}`, start);
      if (character === '"') this.position = this.endOfString(this.position);
      else if (!this.accept("->")) {
        if ("<([{".includes(character)) open++;
        else if (">)]}".includes(character)) open--;
        this.position++;
      }
    } while (open > 0);
  }

  expected(what: string): HloomError {
    FOUND.lastIndex = this.start();
    const found = FOUND.exec(this.text)?.[0];
    if (found === undefined) return this.error(`Expected ${what}, found ${this.ending}`, this.endOfTokens);
    return this.error(`Expected ${what}, found '${found}'`);
  }

  /** The message, after the line and column, and then the line with a caret. */
  error(message: string, at = this.start(), code: StatusCode = "INVALID_ARGUMENT"): HloomError {
    const { text } = this;
    this.errorPosition = at;
    let line = 1;
    let lineStart = 0;
    for (let i = text.indexOf("\n"); i >= 0 && i < at; i = text.indexOf("\n", i + 1)) {
      line++;
      lineStart = i + 1;
    }
    const lineEnd = this.endOfLine(at);
    const before = `${at - lineStart > WINDOW ? "..." : ""}${text.slice(Math.max(lineStart, at - WINDOW), at)}`;
    const after = `${text.slice(at, Math.min(lineEnd, at + WINDOW))}${lineEnd - at > WINDOW ? "..." : ""}`;
    const shown = `${before}${after}`.replace(/\p{Cc}/gu, " ").trimEnd();
    const place = `MLIR line ${line}, column ${at - lineStart + 1}`;
    return new HloomError(code, `${place}: ${message}\n${shown}\n${" ".repeat(before.length)}^`);
  }

  private endOfLine(from: number): number {
    const end = this.text.indexOf("\n", from);
    return end < 0 ? this.text.length : end;
  }

  private endOfString(start: number): number {
    for (let i = start + 1; i < this.text.length && this.text[i] !== "\n"; i++) {
      if (this.text[i] === '"') return i + 1;
      if (this.text[i] === "\\") i++;
    }
    throw this.error("Expected this string to end on its line", start);
  }
}
