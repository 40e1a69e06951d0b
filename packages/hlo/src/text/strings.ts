const ESCAPED: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Undoes C escapes. XLA writes each byte of a character beyond ASCII as an escape of its own. */
export function unescapeString(text: string): string {
  return text.replace(/(?:\\(?:[0-7]{1,3}|x[0-9a-fA-F]{1,2}))+|\\u[0-9a-fA-F]{4}|\\./gs, (found) => {
    if (/^\\u..../.test(found)) return String.fromCharCode(Number.parseInt(found.slice(2), 16));
    if (!/^\\([0-7]|x.)/.test(found)) return found[1] in ESCAPED ? String.fromCharCode(ESCAPED[found[1]]) : found[1];
    const codes = found.slice(1).split("\\");
    return decoder.decode(
      Uint8Array.from(codes, (code) => (code[0] === "x" ? Number(`0${code}`) : Number.parseInt(code, 8))),
    );
  });
}

export function quoteString(text: string): string {
  const escaped = text.replace(/["\\]|[^ -\uffff]/g, (character) =>
    character < " " ? `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}` : `\\${character}`,
  );
  return `"${escaped}"`;
}
