import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";

const TIMEOUT_MS = 15 * 60_000;

/** A new user's environment: nothing of the checkout on the PATH, and nothing left by an `npm run` around this script. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package_|lifecycle_|config_local_prefix)|NODE_ENV)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules/.bin"))
    .join(delimiter),
  NO_COLOR: "1",
  // No tool reports on its use, or looks for its own updates.
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  DENO_NO_UPDATE_CHECK: "1",
  npm_config_update_notifier: "false",
};

/** Gives what the command printed, or fails with that. */
export async function run(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`.trim());
  }
}

export const npx = (app, ...command) => run(app, "npx", "--offline", "--no", "--", ...command);
