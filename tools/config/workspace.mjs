// Installs and builds the workspace with nothing but Node and npm. npx fetches the pinned pnpm, and puts it on the PATH
// where turbo looks for it.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const root = new URL("../..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));
const { values } = parseArgs({ options: { install: { type: "boolean" }, "skip-types": { type: "boolean" } } });
const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };
if (values["skip-types"]) env.HLOOM_SKIP_TYPES = "1";

function pnpm(command) {
  // A shell finds npx.cmd on Windows. Progress goes to stderr, so that stdout holds only what runs afterwards.
  const { status } = spawnSync(`npx --yes ${packageManager} ${command}`, {
    cwd: root,
    env,
    shell: true,
    stdio: ["inherit", process.stderr, "inherit"],
  });
  if (status !== 0) process.exit(status ?? 1);
}

if (values.install) pnpm("install --frozen-lockfile");
// A template builds its page or service only when it is run or tested.
pnpm("exec turbo run build --filter=!hloom-template-*");
