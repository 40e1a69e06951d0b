// Runs pnpm with nothing but Node and npm. npx fetches the pinned one, and puts it on the PATH where turbo looks for it.
import { spawnSync } from "node:child_process";
import { ROOT, readManifest } from "./manifests.mjs";

/** Ends the process if the command fails. */
export function pnpm(command) {
  // A shell finds npx.cmd on Windows. Progress goes to stderr, so that stdout holds only what runs afterwards.
  const { status } = spawnSync(`npx --yes --package ${readManifest(ROOT).packageManager} pnpm ${command}`, {
    cwd: ROOT,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
    shell: true,
    stdio: ["inherit", process.stderr, "inherit"],
  });
  if (status !== 0) process.exit(status ?? 1);
}
