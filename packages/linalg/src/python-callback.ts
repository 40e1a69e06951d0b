// What stands in for the Python function of a `pure_callback`, an `io_callback` or a `debug.print`.
import { HloomError } from "@hloom/status";
import type { CustomCalls, HostRoutine, HostTensor } from "./host-routine.js";

export const isPythonCallback = (target: string): boolean =>
  /^xla(_ffi)?(_partitioned)?_python_[cg]pu_callback$/.test(target);

/** Puts arrays in the fields of a Python format string. */
export type MessageFormatter = (template: string, arrays: readonly HostTensor[]) => string;

/** What hloom's Python package says of a callback. It is JSON in the attribute `hloom`, spelled in hex. */
interface Notes {
  /** Of the Python function. */
  readonly name?: string;
  /** What a `debug.print` prints. */
  readonly format?: string;
  /** The messages of an `error_if`, of which the first operand picks one. */
  readonly errors?: readonly string[];
}

function notesIn(config: string): Notes {
  const hex = /\bhloom = "([\da-f]+)"/.exec(config)?.[1];
  return hex ? JSON.parse(decodeURIComponent(hex.replace(/../g, "%$&"))) : {};
}

/** The user's routine for a callback, by any of its names, or else one that logs or fails. `source` is its `path:line`. */
export function callbackRoutine(
  config: string,
  source: string,
  customCalls: CustomCalls,
  formatMessage: MessageFormatter,
): { name: string; routine: HostRoutine } {
  const { name, format, errors } = notesIn(config);
  const index = /\bindex = (\d+)/.exec(config)?.[1];
  const names = [name, source.replace(/.*[/\\]/, ""), index && `callback_${index}`].filter(Boolean) as string[];
  const given = names.find((one) => Object.hasOwn(customCalls, one));
  if (given) return { name: given, routine: customCalls[given] };

  const place = source || (names[0] ?? "callback");
  const routine: HostRoutine = (operands, results) => {
    if (results.length === 0) {
      const fields = operands.map((_, i) => `{${i}}`).join(" ");
      return console.log(`${place}: ${formatMessage(format ?? (name ? `${name} ${fields}` : fields), operands)}`);
    }
    const error = errors?.[Number(operands[0]?.data[0])];
    throw new HloomError(
      "FAILED_PRECONDITION",
      error ??
        `The run reached a Python callback that has no routine. If that is Equinox's error_if, its check has failed. ` +
          `Otherwise give it a routine in customCalls, as ${names.map((one) => JSON.stringify(one)).join(" or ") || "its target"}.`,
    );
  };
  return { name: place, routine };
}
