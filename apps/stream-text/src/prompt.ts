/** What a phone's keyboard types in place of plain punctuation. */
const PLAIN: Record<string, string> = { "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-" };

/** The prompt in the characters that the model knows. Throws if it has others, or leaves no room to write. */
export function readPrompt(typed: string, context: number): string {
  // Decomposing parts a letter from its accent, and spells out an ellipsis or a special space.
  const unaccented = typed.normalize("NFKD").replace(/(?<=[a-z])\p{M}+/giu, "");
  const prompt = Array.from(unaccented, (character) => PLAIN[character] ?? character).join("");
  const [unknown] = /[^ -~]/u.exec(prompt) ?? [];
  if (unknown) throw new Error(`The model knows only ASCII, and the prompt has "${unknown}".`);
  if (prompt.length >= context)
    throw new Error(`The prompt has ${prompt.length} characters, and the model has room for ${context} in all.`);
  return prompt;
}
