// protobufjs reads and writes text by reflection, which needs `eval`. So this is an entry of its own.
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import textformat from "protobufjs/ext/textformat.js";
import protobuf, {
  type INamespace,
  type IType,
  type Reader,
  type Root,
  type Type,
  type Writer,
} from "protobufjs/light.js";
import { decodeMessage, encodeMessage } from "./codec.js";
import { schema } from "./generated/schema.js";

/** The fields of LiteralProto that the static code holds as runs of bytes, and that text spells as numbers. */
const LITERAL_FLOATS = { f32s: "float", f64s: "double", c64s: "float", c128s: "double" };
const MAX_REASON_LENGTH = 300;

let root: Root | undefined;

function loadSchema(): Root {
  const json = structuredClone(schema);
  const xla = json.nested?.xla as INamespace;
  const literal = xla.nested?.LiteralProto as IType;
  for (const [name, type] of Object.entries(LITERAL_FLOATS)) literal.fields[name].type = type;
  return protobuf.Root.fromJSON(json);
}

function reflect(name: string): Type {
  root ??= loadSchema();
  const type = root.lookup(name, [protobuf.Type]);
  if (type instanceof protobuf.Type) return type;
  throw new HloomError("NOT_FOUND", `Expected the name of a message, such as tensorflow.GraphDef, got ${name}`);
}

const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** protobufjs gives no line for a bad value. It is the last of the fewest lines that fail for the same reason. */
function lineOfFailure(type: Type, text: string, reason: string): number {
  const ends = Array.from(text.matchAll(/\n|$/g), (match) => match.index);
  let [low, high] = [0, ends.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    let fails = false;
    try {
      textformat.fromText(type, text.slice(0, ends[middle]));
    } catch (error) {
      fails = reasonOf(error) === reason;
    }
    if (fails) high = middle;
    else low = middle + 1;
  }
  return low + 1;
}

function parseError(name: string, type: Type, text: string, error: unknown): HloomError {
  if (error instanceof EvalError)
    return withContext(`Reading a ${name} as text needs eval; give it in binary`, error, "FAILED_PRECONDITION");
  const reason = reasonOf(error);
  const place = / \(line (\d+)\)$/.exec(reason);
  const line = place ? Number(place[1]) : lineOfFailure(type, text, reason);
  const what = reason.slice(0, Math.min(place?.index ?? reason.length, MAX_REASON_LENGTH)).replace(/^\./, "");
  const found = text.split("\n", line).at(-1)?.trim().slice(0, 80);
  return invalidArgument(`Line ${line} of the ${name} text: ${what}, at ${found ? `\`${found}\`` : "the end"}`);
}

/** Reads the protobuf text format. `name` is that of `type` in its `.proto` file, such as `tensorflow.GraphDef`. */
export function parseText<T>(name: string, type: { decode(reader: Reader): T }, text: string): T {
  const reflected = reflect(name);
  const source = text.replace(/^\uFEFF/, "");
  let bytes: Uint8Array;
  try {
    bytes = encodeMessage(reflected, textformat.fromText(reflected, source));
  } catch (error) {
    throw parseError(name, reflected, source, error);
  }
  return decodeMessage(name, type, bytes);
}

/** Writes the protobuf text format: fields by number, maps by key, and no scalar that the wire would leave out. */
export function printText<T>(name: string, type: { encode(message: T): Writer }, message: T): string {
  const reflected = reflect(name);
  try {
    const text = textformat.toText(reflected, reflected.decode(encodeMessage(type, message)));
    return text && `${text}\n`;
  } catch (error) {
    throw withContext(`The ${name} cannot be written as text`, error, "INVALID_ARGUMENT");
  }
}
