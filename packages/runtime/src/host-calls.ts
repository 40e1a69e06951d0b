// Finds the routines of a program's custom calls. It is loaded only for a program that has one.
import type { CustomCalls, HostData, HostRoutine } from "@hloom/linalg";
import { startRoutine } from "@hloom/linalg/call-routine";
import { callbackRoutine, isPythonCallback, type MessageFormatter } from "@hloom/linalg/python-callback";
import { formatMessage } from "@hloom/shape/format-message";
import { unimplemented } from "@hloom/status";
import { andThen } from "./maybe-promise.js";
import type { CheckedRoutine } from "./thunks/thunk.js";

/** The routine for `target`, behind the check of what it did. */
export async function checkedRoutine(target: string, customCalls: CustomCalls): Promise<CheckedRoutine> {
  const isOwn = Object.hasOwn(customCalls, target);
  const isCallback = !isOwn && isPythonCallback(target);
  const fixed: HostRoutine | undefined = isOwn
    ? customCalls[target]
    : isCallback
      ? undefined
      : (await import("@hloom/linalg")).findRoutine(target);
  if (!fixed && !isCallback)
    throw unimplemented(`Custom call "${target}" is not registered. Pass it in the customCalls option.`);
  return (operands, results, config, { source = "", synchronous = false } = {}) => {
    const { name, routine } = fixed
      ? { name: target, routine: fixed }
      : callbackRoutine(config, source, customCalls, formatMessage as MessageFormatter);
    // A callback with no results is waited for too, so that its effects keep their order.
    const waits = !synchronous && (isCallback || results.length > 0);
    return andThen(startRoutine(name, routine, operands, results, config, waits), (outputs: HostData[]) => {
      for (const [i, data] of outputs.entries()) Object.assign(results[i], { data });
    });
  };
}
