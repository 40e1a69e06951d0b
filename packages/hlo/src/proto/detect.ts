/** Each of these holds the one before it as its first field. */
const MESSAGES = ["HloModuleProto", "HloProto", "HloSnapshot"] as const;

export type HloMessage = (typeof MESSAGES)[number];

// The tags of the length-delimited fields 1, 2 and 3.
const [FIRST, SECOND, THIRD] = [0x0a, 0x12, 0x1a];

/** Where the contents of the length-delimited field at `position` start and end. The end may be past the file's. */
function fieldAt(bytes: Uint8Array, position: number): { start: number; end: number } {
  let length = 0;
  let start = position + 1;
  for (let shift = 0; start < bytes.length && shift < 35; shift += 7) {
    const byte = bytes[start++];
    length += (byte & 0x7f) * 2 ** shift;
    if (byte < 0x80) break;
  }
  return { start, end: start + length };
}

/**
 * Which message the bytes begin as. A module starts with its name, its entry's name and a computation, and that with a
 * name and an instruction. A GraphDef's first node starts with two names as well, but has no such third field.
 */
export function detectHloMessage(bytes: Uint8Array): HloMessage | undefined {
  let depth = 0;
  let position = 0;
  let limit = Number.POSITIVE_INFINITY;
  // No name starts with a byte that is one of these tags.
  while (bytes[position] === FIRST && [FIRST, SECOND, THIRD].includes(bytes[fieldAt(bytes, position).start])) {
    if (++depth === MESSAGES.length) return undefined;
    ({ start: position, end: limit } = fieldAt(bytes, position));
  }
  if (bytes[position] === FIRST) position = fieldAt(bytes, position).end;
  // Text that starts with a blank line has come this far.
  if (bytes[position] !== SECOND && bytes[position] !== THIRD) return undefined;
  if (bytes[position] === SECOND) position = fieldAt(bytes, position).end;
  if (position >= limit) return undefined;

  const isTagOrCutOff = (at: number, tag: number) => at >= bytes.length || bytes[at] === tag;
  const { start } = fieldAt(bytes, position);
  const holdsComputation =
    isTagOrCutOff(position, THIRD) && isTagOrCutOff(start, FIRST) && isTagOrCutOff(fieldAt(bytes, start).end, SECOND);
  return holdsComputation ? MESSAGES[depth] : undefined;
}

/** Whether the bytes begin as an HloModuleProto, an HloProto or an HloSnapshot does. It reads only the first few. */
export const looksLikeHloProto = (bytes: Uint8Array): boolean => detectHloMessage(bytes) !== undefined;
