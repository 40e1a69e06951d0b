/** A program and its fields in a URL's fragment: `#v1=`, and deflated JSON in base64url. Old links must always open. */
import type { Program } from "./engine/job.js";

const PREFIX = "#v1=";
/** Firefox opens no longer address. */
const MAX_LENGTH = 1_000_000;
const MAX_INFLATED_BYTES = 64 * 2 ** 20;

interface Shared extends Omit<Program, "source" | "shapes"> {
  readonly text?: string;
  readonly bytes?: string;
  readonly files?: readonly [path: string, bytes: string][];
  readonly shapes: readonly [name: string, sizes: readonly number[]][];
}

const toBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const fromBase64 = (text: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0));

const bytesOf = async (content: Blob | Response) => new Uint8Array(await content.arrayBuffer());

async function contentOf(source: Program["source"]): Promise<Partial<Shared>> {
  if (typeof source === "string") return { text: source };
  if (source instanceof Uint8Array) return { bytes: toBase64(source) };
  const entries = Array.from(
    source,
    async ([path, file]): Promise<[string, string]> => [path, toBase64(await bytesOf(file))],
  );
  return { files: await Promise.all(entries) };
}

function sizeOf(source: Program["source"]): number {
  if (typeof source === "string" || source instanceof Uint8Array) return source.length;
  return [...source.values()].reduce((sum, { size }) => sum + size, 0);
}

export async function fragmentFor({ name, source, feeds, fetches, signature, shapes }: Program): Promise<string> {
  const tooLarge = new Error("This program is too large for a link. Download it instead.");
  if (sizeOf(source) > MAX_INFLATED_BYTES / 4) throw tooLarge;
  const shared: Shared = { name, ...(await contentOf(source)), feeds, fetches, signature, shapes: [...shapes] };
  const deflated = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = await bytesOf(new Response(deflated));
  if (bytes.length > (MAX_LENGTH * 3) / 4) throw tooLarge;
  return PREFIX + toBase64(bytes);
}

function inflate(bytes: Uint8Array<ArrayBuffer>): Response {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_INFLATED_BYTES) throw new RangeError("too large");
      output.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit));
}

/** Anyone can write a link, so each value is made what its field holds. */
function programOf({ name, text, bytes, files, feeds, fetches, signature, shapes }: Shared): Program {
  const folder = files && new Map(files.map(([path, content]) => [String(path), new Blob([fromBase64(content)])]));
  return {
    name: String(name),
    source: folder ?? (bytes === undefined ? String(text ?? "") : fromBase64(bytes)),
    feeds: feeds?.map(String),
    fetches: fetches?.map(String),
    signature: signature === undefined ? undefined : String(signature),
    shapes: new Map(shapes.map(([input, sizes]) => [String(input), sizes.map(Number)])),
  };
}

export const isLink = (fragment: string): boolean => /^#v\d+=/.test(fragment);

export async function readFragment(fragment: string): Promise<Program> {
  if (!fragment.startsWith(PREFIX)) throw new Error("This link is from a later version of the playground.");
  try {
    return programOf(await inflate(fromBase64(fragment.slice(PREFIX.length))).json());
  } catch {
    throw new Error("This link is damaged. It may have been cut short on its way.");
  }
}
